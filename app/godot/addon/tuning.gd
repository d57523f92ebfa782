@tool
class_name GrouserTuning
extends RefCounted
## Shows a vehicle's fields from Grouser as properties, such as [code]tuning/tyres/peak_grip[/code].

const PREFIX := "tuning/"
## Of the groups of fields that have no effect in Godot, or whose effect is exported with the model.
const LEFT_OUT: Array[String] = ["track/", "gun/blast/", "gun/reload", "gun/shell_mass"]
const TYPES: Dictionary[String, Variant.Type] = {
	"bool": TYPE_BOOL,
	"integer": TYPE_INT,
	"number": TYPE_FLOAT,
	"vector": TYPE_VECTOR3,
	"choice": TYPE_STRING,
	"list": TYPE_STRING,
}

## Each field by its property's name, as grouser_vehicle_fields describes it.
var _fields: Dictionary[String, Dictionary] = {}
var _settings: Dictionary[String, String] = {}


func _init(native: GrouserNativeVehicle) -> void:
	for field: Dictionary in JSON.parse_string(native.fields()):
		var path: String = field["path"]
		var value: Variant = field["value"]
		if not field["automatic"]:
			_settings[path] = str(value) if value is String else JSON.stringify(value, "", false, true).trim_suffix(".0")
		var own := path.substr(path.find(".") + 1).replace(".", "/")
		if not LEFT_OUT.any(own.begins_with):
			_fields[PREFIX + own] = field


## A value as Grouser reads it.
static func text_of(value: Variant) -> String:
	if value is Vector3:
		var vector: Vector3 = value
		return JSON.stringify([vector.x, vector.y, vector.z])
	return str(value)


func has(property: String) -> bool:
	return _fields.has(property)


## The field's path in Grouser, such as [code]car.tyres.peak_grip[/code].
func path_of(property: String) -> String:
	return _fields[property]["path"]


## The text that gives a field, by its path in Grouser, the setting that it has here.
func setting_of(path: String) -> String:
	return _settings.get(path, "auto")


func value_of(property: String) -> Variant:
	var field := _fields[property]
	var value: Variant = field["value"]
	var kind: String = field["kind"]
	if kind == "list":
		return JSON.stringify(value)
	if kind == "vector" and value != null:
		var numbers: Array[float] = []
		var given: Array = value
		numbers.assign(given)
		return Vector3(numbers[0], numbers[1], numbers[2])
	return type_convert(value, TYPES[kind])


func properties() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for property in _fields:
		var field := _fields[property]
		var kind: String = field["kind"]
		var entry := {"name": property, "type": TYPES[kind], "usage": PROPERTY_USAGE_EDITOR}
		if kind == "choice":
			var choices: PackedStringArray = field["choices"]
			entry.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(choices)})
		elif kind == "number" or kind == "integer":
			var step := "1" if kind == "integer" else "0.0001"
			var limits := "%f,%f,%s,hide_slider,suffix:%s" % [field["min"], field["max"], step, field["unit"]]
			entry.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": limits})
		list.append(entry)
	return list
