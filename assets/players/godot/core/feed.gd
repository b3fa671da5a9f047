extends RefCounted
## How the game's own camera moves, for the inputs that set themselves.
##
## Its lists are along X, Y and Z, and then of the pitch and the yaw.

const Pose := preload("pose.gd")
## A step is a cut if its speed is this far from the last one's, in centimetres and in degrees a second.
const CUT: Array[float] = [3000.0, 3000.0, 3000.0, 1200.0, 1200.0]
## A shorter step is judged as if it took this long, because its length is measured less well.
const SHORTEST_STEP := 1.0 / 120.0

## In Judder's own axes. Fill it in before [method follow].
var view := Pose.new()
var _place := PackedFloat64Array()
# Of the last step that was no cut.
var _speeds := PackedFloat64Array([0, 0, 0, 0, 0])
# Of the last step. If the next is like it, that was a sudden start and not a cut.
var _measured := PackedFloat64Array([0, 0, 0, 0, 0])


## With a [param delta] of 0, the view has been put somewhere else, and has not moved there.
## Says whether it has values.
func follow(delta: float) -> bool:
	var last := _place
	var next := PackedFloat64Array([0, 0, 0, 0, 0, 0, 0])
	view.get_offset(next)
	if not is_finite(next[0] + next[1] + next[2] + next[3] + next[4] + next[6]):
		return not last.is_empty()
	_place = next
	if last.is_empty() or not delta > 0.0:
		return true
	var is_steady := true
	var is_repeated := true
	for part in 5:
		var most := CUT[part] * maxf(delta, SHORTEST_STEP)
		var step := next[part] - last[part]
		if part == 4:
			step -= 360.0 * roundf(step / 360.0)
		is_steady = is_steady and absf(step - _speeds[part] * delta) <= most
		is_repeated = is_repeated and absf(step - _measured[part] * delta) <= most
		_measured[part] = step / delta
	if is_steady or is_repeated:
		_speeds = _measured.duplicate()
	return true


func forget() -> void:
	_place = PackedFloat64Array()


func value(feed: int) -> float:
	var x := _speeds[0]
	var y := _speeds[1]
	var cosine := cos(deg_to_rad(_place[4]))
	var sine := sin(deg_to_rad(_place[4]))
	var ground := [sqrt(x * x + y * y), x * cosine + y * sine, y * cosine - x * sine]
	return ([_speeds[4], _speeds[3]] + ground + [_speeds[2], _place[6]])[feed - 1]
