import sys
sys.stdout.buffer.write(b"\xef\xbb\xbfCaf\xe9 \xc3\xa9\r\ndo\xffdge\n")
sys.stderr.buffer.write(b"\xfe")
