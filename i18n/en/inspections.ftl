toast-of-server = { $server }: { $problem }
