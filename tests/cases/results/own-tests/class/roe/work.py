def corners():
    return ["a1"]
