import os, time
os.close(0)
print("Deaf")
while True:
    print("dodge")
    time.sleep(0.002)
