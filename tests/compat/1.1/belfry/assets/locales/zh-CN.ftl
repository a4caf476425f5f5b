rings = { $n } 声
