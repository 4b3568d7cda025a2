import sys
print("\x1b[2J\x9b31mEvil\x07\u202e")
print("\x1b]0;title\x07")
sys.exit("\x1b[31mboom")
