import sys
print("Flood")
while True:
    sys.stdout.write("x" * 10000)
