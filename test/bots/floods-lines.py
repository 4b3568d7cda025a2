import sys
print("Flood")
while True:
    sys.stdout.write("dodge\n" * 10000)
