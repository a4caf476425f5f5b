rings = { $n ->
    [one] One ring
   *[other] { $n } rings
}
