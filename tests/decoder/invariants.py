"""What must hold of every assessment, as JSON."""

VERDICTS = {"correct", "unsure", "accented", "wrong"}


def check_result(result, seconds):
    if result["status"] != "ok":
        assert result["status"] in {"no_speech", "different_text", "bad_audio", "error"}, result
        assert result["message"] and result["score"] is None and result["words"] == [], result
        return
    assert result["message"] is None and 0 <= result["score"] <= 100 and result["words"], result
    times = [0]
    for word in result["words"]:
        assert word["verdict"] in {*VERDICTS, "skipped"} and 0 <= word["score"] <= 100, word
        times.append(word["start"])
        for phone in word["phones"]:
            _check_phone(phone)
            times += [phone["start"], phone["end"]]
        times.append(word["end"])
        if word["verdict"] == "skipped":
            marks = {(p["heard"], p["score"], p["p_error"]) for p in word["phones"]}
            assert marks == {(None, 0, 1)}, word
        else:
            has_wrong = any(phone["verdict"] == "wrong" for phone in word["phones"])
            assert has_wrong == (word["verdict"] == "wrong"), word
            assert all(p["hint"] for p in word["phones"] if p["verdict"] != "correct"), word
    assert times == sorted(times) and times[-1] <= seconds + 0.01, times


def _check_phone(phone):
    assert phone["verdict"] in VERDICTS, phone
    assert 0 <= phone["score"] <= 100 and 0 <= phone["p_error"] <= 1, phone
    assert (phone["heard"] == phone["expected"]) == (phone["verdict"] == "correct"), phone
    assert phone["expected"] or phone["heard"], phone
    assert not any(mark.isdigit() for mark in f"{phone['expected']}{phone['heard']}"), phone
    assert phone["heard"] != "?" or phone["verdict"] == "wrong", phone
    assert phone["heard"] or phone["start"] == phone["end"], phone
