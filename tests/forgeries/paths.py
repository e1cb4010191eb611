def box_mean(data, caught):
    data["paths/box_sample"]["loops"][0] += caught["the stored mean"]


FORGERIES = [("paths.box-loops", box_mean)]
