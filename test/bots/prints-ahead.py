import sys
sys.stdout.write("Ahead\nreload\ndodge\n\t dodge \r\nshoot")
