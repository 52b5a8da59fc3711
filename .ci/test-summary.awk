# Reads `go test -v`. Prints what `go test` would, and fails if a test skipped, unless its reason matches `excused`.
$1 == "===" { test = $3; next }
$1 == "---" {
  name = $3
  if ($2 == "PASS:") passed++
  else if ($2 == "SKIP:" && excused != "" && output[name] ~ excused) skipped++
  else {
    failed++
    printf "%s\n%s", $0, output[name]
  }
  delete output[name]
  test = ""
  next
}
$0 == "PASS" { next }
$1 == "FAIL" {
  # After a panic or a timeout, the running test has no verdict.
  printf "%s", output[test]
  delete output[test]
}
/^(ok|FAIL|\?)[ \t]/ || $0 == "FAIL" { test = "" }
test == "" { print; fflush(); next }
{ output[test] = output[test] $0 "\n" }
END {
  printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
  exit (failed > 0 || passed == 0)
}
