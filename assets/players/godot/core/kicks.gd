extends RefCounted
## One rotation that travels to a target and back to rest. Its times are game time.

const Clock := preload("clock.gd")
const Journal := preload("journal.gd")
const Pose := preload("pose.gd")
const Random := preload("random.gd")

var rests_at := 0.0
var _rest := Pose.new()
var _from := Pose.new()
var _target := Pose.new()
var _arc_out := Pose.new()
var _arc_back := Pose.new()
var _rotation := Pose.new()
# In radians.
var _way_out := 0.0
var _way_back := 0.0
var _speed := 0.0
var _since := 0.0
var _vibration: Vibration


func kick(right: float, up: float, angle: float, speed: float, now: float) -> void:
	if _vibration == null or now + Clock.EPSILON >= _vibration.end:
		_aim(right, up, angle, speed, now)


## The values are the duration, the largest angle, the speed and the interval.
func vibrate(values: PackedFloat64Array, key: int, now: float) -> void:
	_vibration = Vibration.new()
	_vibration.start = now
	_vibration.end = now + clampf(values[0], 0.0, Clock.MAX_SECONDS)
	_vibration.max_angle = clampf(values[1], 0.0, 180.0)
	_vibration.speed = values[2]
	_vibration.interval = clampf(values[3], 0.001, Clock.MAX_SECONDS)
	_vibration.key = key
	kick_from_vibration()


## INF if the vibration has no more.
func next_kick() -> float:
	if _vibration == null:
		return INF
	var time := _vibration.start + _vibration.done * _vibration.interval
	return time if _vibration.done == 0 or time + Clock.EPSILON < _vibration.end else INF


func kick_from_vibration() -> void:
	var time := next_kick()
	var key := Random.mix(_vibration.key, _vibration.done)
	var bearing := TAU * Random.draw(key, 0)
	_vibration.done += 1
	_aim(cos(bearing), sin(bearing), _vibration.max_angle * Random.draw(key, 1), _vibration.speed, time)


func describe(journal: Journal, now: float) -> void:
	var numbers := (
		Journal.rotation_of(_from) + Journal.rotation_of(_target) + PackedFloat64Array([now - _since, _speed])
	)
	if _vibration:
		var begun := _vibration.start
		numbers.append_array(
			[now - begun, _vibration.end - begun, _vibration.max_angle, _vibration.speed, _vibration.interval]
		)
		numbers += Journal.halves(_vibration.key)
	journal.note("kicks", [], numbers)


func stop(now: float, immediate: bool) -> void:
	_from.copy(_rest if immediate else _rotation_at(now))
	_target.copy(_rest)
	_vibration = null
	_set_off(now)


func apply(now: float, alpha: float, view: Pose) -> void:
	var rotation := _rotation_at(now)
	if alpha == 1.0:
		view.turn(rotation.qx, rotation.qy, rotation.qz, rotation.qw)
	else:
		var arc := Pose.new()
		view.turn_along(arc, arc.set_arc(_rest, rotation), alpha)


func _rotation_at(now: float) -> Pose:
	if now + Clock.EPSILON >= rests_at:
		return _rest
	var travelled := maxf(now - _since, 0.0) * _speed
	if travelled < _way_out:
		_rotation.copy(_from)
		_rotation.turn_along(_arc_out, _way_out, travelled / _way_out)
	else:
		_rotation.copy(_target)
		_rotation.turn_along(_arc_back, _way_back, (travelled - _way_out) / _way_back)
	return _rotation


func _set_off(now: float) -> void:
	_way_out = _arc_out.set_arc(_from, _target)
	_way_back = _arc_back.set_arc(_target, _rest)
	_since = now
	rests_at = now + ((_way_out + _way_back) / _speed if _way_out + _way_back > 0.0 else 0.0)


func _aim(right: float, up: float, angle: float, speed: float, now: float) -> void:
	var bearing := atan2(up, right)
	var half := deg_to_rad(clampf(angle, 0.0, 180.0)) / 2.0
	_from.copy(_rotation_at(now))
	_target.set_rotation(0.0, -sin(bearing) * sin(half), cos(bearing) * sin(half), cos(half))
	_speed = deg_to_rad(clampf(speed, 0.1, 1e5))
	_set_off(now)


class Vibration:
	var start: float
	var end: float
	var max_angle: float
	var speed: float
	var interval: float
	var key: int
	var done := 0
