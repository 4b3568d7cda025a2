import sys, time
print("Half")
while True:
    sys.stdout.write("dodge")
    time.sleep(600)
