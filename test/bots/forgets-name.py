while True:
    print("dodge")
    input()
