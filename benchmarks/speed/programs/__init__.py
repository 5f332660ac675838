"""Small programs that the benchmark times as whole processes. Each reads standard input."""
