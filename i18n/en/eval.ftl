## The file

eval-file-not-json = it is not valid JSON at line { $line }, column { $column }; correct it there
eval-file-newer = it is in format { $format }, which is newer than this program; update mcp-inspect
eval-file-no-list = it needs a list of cases under "evals" or "cases"

## Why a case is not run

eval-case-not-an-object = it is not an object; give it "tool", "input" and "expect"
eval-case-only-prose = only a model or a person can judge it; add "input" and an "expect" object
eval-case-no-tool = it names no tool; add "tool"
eval-case-bad-input = "input" must be an object of arguments
eval-case-bad-error = "{ $key }" must be true or false
eval-case-bad-contains = "contains" must be a text or a list of texts
eval-case-bad-values = "values" must be an object whose keys are JSON pointers, such as /structuredContent/total
eval-case-unknown-key = "expect" has the unknown key "{ $key }"; use "error", "contains" or "values"
