import sys, time
print("Trickles")
while True:
    sys.stdout.write(" ")
    time.sleep(0.05)
