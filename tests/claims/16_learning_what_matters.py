"""What the prose of lecture 16 says about its outputs."""

# %% opening
for name in "nearest neighbour", "LVQ1":
    assert wrong[name][-1] > wrong[name][0] + 0.1
assert max(wrong["GMLVQ"]) < 0.08

# %% own-cost
for place, difference, m in (2, -8, -0.8), (20, -80, -0.1):
    plus, minus = (1 - place) ** 2, (1 + place) ** 2
    says(f"d_+ = {plus}")
    says(f"d_- = {minus}")
    assert plus - minus == difference and round(difference / (plus + minus), 1) == m
says(f"is {GLVQ().steepness:g} in the library")

# %% slopes-figure
old, new = ([error_rate((W, [0, 1]), *fresh) for W in frames] for frames in runs.values())
gaps = [[np.linalg.norm(W[0] - W[1]) for W in frames] for frames in runs.values()]
assert all(np.allclose(frames[0], means) for frames in runs.values())
assert min(old) < 0.12 < 0.25 < np.mean(old[-10:]) and gaps[0][-1] > 20 * gaps[0][0]
assert new[-1] < 0.06 < new[0] and len(new) < 15 and gaps[1][0] < gaps[1][-1] < 1

# %% source
squares = (np.array([1, 5]) - [[0, 0], [4, 4]]) ** 2
for distance in *squares @ [0.5, 0.5], *squares @ [0.9, 0.1]:
    says(f"= {distance:g}")

# %% lab
from artlab.labs import RelevanceLab

with Notice(RelevanceLab()) as notice:
    lab = notice.lab

    def flatness():
        spread = lab.run.nets[lab.values["step"]].transform(lab.run.X).std(axis=0)
        return spread[1] / spread[0]

    notice.item()
    notice.do("Go to step 0", step=0)
    notice.says(f"the noise has {notice.number('have')}% of the relevance")
    assert np.ptp(lab.run.nets[0].relevances_) < 1e-12 and flatness() > 0.5
    notice.do("Play to the end", step=40)
    notice.says("features 2 and 3")
    assert lab.run.nets[-1].relevances_[2:4].sum() > 0.9

    notice.item()
    assert flatness() < 0.1

    notice.item()
    notice.do("up to 40 features", noise=40)
    notice.says(f"now gets {lab.run.neighbour:.0%} wrong, and GMLVQ under 5%")
    before = lab.run.held_out[-1]
    assert before < 0.05

    notice.item()
    notice.do("price of features to 0", sparsity=0)
    assert lab.run.training[-1] == 0 and lab.run.held_out[-1] >= 2 * before

    notice.item()
    notice.do("price back to 2, and choose the wine", sparsity=2, data="wine")
    assert flatness() > 0.4 and lab.run.nets[-1].relevances_.max() < 0.5

# %% trust-figure
whole, without, chance = fits.values()
scores = list(held_out.values())
assert whole.relevances_[2] > 0.5 and without.relevances_.argmax() == 3
assert abs(scores[0] - scores[1]) < 0.035 and np.corrcoef(X.T)[2, 3] > 0.95
assert chance.score(*list(cases.values())[2]) > 0.6 and scores[2] < 0.42

# %% embed-figure
apart = {
    name: cross_val_score(KNeighborsClassifier(), p, digit).mean() for name, p in planes.items()
}
assert apart["PCA"] < 0.95 and apart["t-SNE"] == max(apart.values()) > 0.97
assert D.shape == (500, 64)
