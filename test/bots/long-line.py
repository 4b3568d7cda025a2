import sys
print("Long")
sys.stdout.buffer.write(b"dodge".ljust(int(sys.argv[1])) + b"\r\n")
