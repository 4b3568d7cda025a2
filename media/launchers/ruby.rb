# Loaded before every Ruby bot: its output must not wait in a buffer.
$stdout.sync = true
$stderr.write("\0showdown:ready\0")
