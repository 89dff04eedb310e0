catalog-unnamed-server = serveur sans nom
catalog-list-stopped = { $method } s’est arrêté en route : { $cause }. Ce qui précède est conservé.
catalog-cursor-repeats = le curseur « { $cursor } » est revenu une seconde fois
