import sys, time
print("Slow")
print("dodge")
input()
time.sleep(float(sys.argv[1]))
print("reload")
