package input

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// Parse reads one YAML document. Errors call it file. When all that is wrong is
// some missing quotes, it returns the value that was meant along with the errors.
func Parse(file string, data []byte, limits Limits) (Value, error) {
	p := &parser{file: file, limits: limits}
	if int64(len(data)) > limits.FileSize {
		return Value{}, p.at(0).Errorf("%w", limits.TooLarge())
	}
	lines, err := Lines(file, data)
	if err != nil {
		return Value{}, err
	}
	value, err := p.parse(strings.Join(lines, "\n"))
	if (err != nil || p.looksPasted) && undoPasting(lines) {
		value, err = p.parse(strings.Join(lines, "\n"))
	}
	// In valid YAML, only a value that the parser shows to be cut up is doubted.
	isValid := err == nil
	errs := p.quoteTrippingValues(lines, func(number int) bool { return !isValid || p.cutLines[number] })
	if len(errs) > 0 {
		value, err = p.parse(strings.Join(lines, "\n"))
	}
	if located, found := errors.AsType[*Error](err); found && indentedWithTab(lines, located.Pos.Line) {
		err = fmt.Errorf("%w; YAML needs spaces, not tabs, at the start of a line", err)
	}
	if len(errs) > 0 {
		err = errors.Join(append(errs, err)...)
	}
	return value, err
}

var (
	// pastedSpaces finds the spaces that YAML needs plain: in the indent, and after a dash or a colon.
	pastedSpaces = lazy.Regexp(`^[- \x{a0}]+|: *\x{a0}`)
	// idleTabs are those that YAML allows and the library does not: on a line without content, and after a dash.
	idleTabs = lazy.Regexp(`^\s+(?:#|$)|^ *-\s+`)
)

// undoPasting takes out what copying from a web page or a chat puts in, and reports whether there was any.
func undoPasting(lines []string) (changed bool) {
	plain := strings.NewReplacer("\u00a0", " ", "\t", " ").Replace
	for i, line := range lines {
		if strings.HasPrefix(line, "```") {
			lines[i] = ""
		} else if strings.ContainsAny(line, "\u00a0\t") {
			lines[i] = idleTabs().ReplaceAllStringFunc(pastedSpaces().ReplaceAllStringFunc(line, plain), plain)
		}
		changed = changed || lines[i] != line
	}
	return changed
}

// indentedWithTab also looks at the next line, since YAML may blame the one before.
func indentedWithTab(lines []string, number int) bool {
	near := lines[min(max(number-1, 0), len(lines)):min(number+1, len(lines))]
	return slices.ContainsFunc(near, func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "\t") })
}

// ParseAt reads a value that stands on one line of some other format.
func ParseAt(pos Pos, text string, limits Limits) (Value, error) {
	return (&parser{file: pos.File, firstLine: pos.Line, limits: limits}).parse(text)
}

// ParseAssignments reads parameters typed as key=value, each value in YAML.
func ParseAssignments(assignments []string, limits Limits) (Map, error) {
	var m Map
	for _, assignment := range assignments {
		key, text, found := strings.Cut(assignment, "=")
		key = strings.TrimSpace(key)
		if !found || key == "" {
			return m, Pos{}.Errorf("%s is not a parameter; write key=value, without spaces around the =", words.Quote(assignment))
		}
		if m.find(key) >= 0 {
			return m, Pos{}.Errorf("the parameter %s is given twice", words.Quote(key))
		}
		value, err := (&parser{limits: limits}).parse(text)
		if err != nil {
			return m, Pos{}.Errorf("in %s: %w", words.Quote(assignment), err)
		}
		m.Fields = append(m.Fields, Field{Key: key, Value: value})
	}
	return m, nil
}

// A parser makes the checks that the YAML library skips when it returns nodes.
type parser struct {
	file   string
	limits Limits
	// firstLine, if set, is the file's line on which the text starts.
	firstLine int
	// room is how many more values may be made. Aliases can otherwise blow a
	// small file up without end.
	room     int
	standIns standIns
	// cutLines are those on which YAML may have cut up a value that lacks its quotes.
	cutLines map[int]bool
	// looksPasted says that a no-break space has become part of a key or a plain value.
	looksPasted bool
}

func (p *parser) at(line int) Pos { return Pos{File: p.file, Line: line + max(0, p.firstLine-1)} }

func (p *parser) parse(text string) (Value, error) {
	p.room, p.standIns, p.cutLines = len(text)+p.limits.List, standIns{}, map[int]bool{}
	decoder := yaml.NewDecoder(strings.NewReader(p.standIns.hide(text)))
	root := Value{Pos: p.at(1)}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return Value{}, p.syntaxError(err)
		}
		value, err := p.convert(document.Content[0], 0)
		switch {
		case err != nil:
			return Value{}, err
		case root.Kind == Null:
			root = value
		case value.Kind != Null:
			return Value{}, p.at(document.Line).Errorf("a second document starts here; put each in a file of its own")
		}
	}
}

var syntaxPattern = lazy.Regexp(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

func (p *parser) syntaxError(err error) error {
	match := syntaxPattern().FindStringSubmatch(p.standIns.restore(err.Error(), false))
	if match == nil {
		return p.at(0).Errorf("%w", err)
	}
	line, _ := strconv.Atoi(match[1])
	if strings.Contains(match[2], "exceeded max depth") {
		return p.at(line).Errorf("%w", p.limits.TooDeep())
	}
	return p.at(max(line, 1)).Errorf("this is not valid YAML: %s", match[2])
}

func (p *parser) convert(node *yaml.Node, depth int) (Value, error) {
	value := Value{Pos: p.at(node.Line)}
	if depth > p.limits.Depth {
		return value, value.Pos.Errorf("%w", p.limits.TooDeep())
	}
	p.room--
	if p.room < 0 {
		return value, value.Pos.Errorf("with its aliases written out, %w", p.limits.TooLong())
	}
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		return value, value.Pos.Errorf("YAML reads %s as a tag; put the value in quotes", words.Quote(p.standIns.restore(node.Tag, false)))
	}
	switch node.Kind {
	case yaml.AliasNode:
		return p.convert(node.Alias, depth+1)
	case yaml.SequenceNode:
		return p.list(node, depth)
	case yaml.MappingNode:
		return p.mapping(node, depth)
	}
	if node.ShortTag() != "!!null" {
		value.Kind, value.Text = Scalar, strings.TrimSpace(p.standIns.restore(node.Value, node.Style&yaml.DoubleQuotedStyle != 0))
	}
	if node.Style == 0 && strings.Contains(node.Value, "\u00a0") {
		p.looksPasted = p.looksPasted || strings.HasPrefix(strings.TrimPrefix(node.Value, "-"), "\u00a0") || strings.Contains(node.Value, ":\u00a0")
	}
	return value, nil
}

func (p *parser) list(node *yaml.Node, depth int) (Value, error) {
	list := Value{Pos: p.at(node.Line), Kind: List}
	if len(node.Content) > p.limits.List {
		return list, list.Pos.Errorf("%w", p.limits.TooLong())
	}
	for _, child := range node.Content {
		item, err := p.convert(child, depth+1)
		if err != nil {
			return list, err
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (p *parser) mapping(node *yaml.Node, depth int) (Value, error) {
	mapping := Value{Pos: p.at(node.Line), Kind: Mapping}
	seen := map[string]bool{}
	var merged []Field
	for pair := range slices.Chunk(node.Content, 2) {
		key, err := p.convert(pair[0], depth+1)
		if err != nil {
			return mapping, err
		}
		if mayBeCut(node, pair[0], pair[1]) {
			p.cutLines[pair[0].Line] = true
		}
		value, err := p.convert(pair[1], depth+1)
		switch {
		case err != nil:
			return mapping, err
		case key.Kind != Scalar:
			return mapping, key.Pos.Errorf("a key must be a name, but is %s", key.Describe())
		case node.Style&yaml.FlowStyle != 0 && pair[0].Style == 0 && value.Kind == Null && strings.Contains(key.Text, ":"):
			return mapping, key.Pos.Errorf("YAML reads %s as one word; put a space after the colon", words.Quote(key.Text))
		case seen[key.Text]:
			return mapping, key.Pos.Errorf("the key %s is given twice", words.Quote(key.Text))
		case pair[0].ShortTag() == "!!merge":
			if merged, err = mergedFields(value); err != nil {
				return mapping, err
			}
		default:
			mapping.Fields = append(mapping.Fields, Field{Key: key.Text, Pos: key.Pos, Value: value})
		}
		seen[key.Text] = true
	}
	for _, field := range merged {
		if !seen[field.Key] {
			seen[field.Key] = true
			mapping.Fields = append(mapping.Fields, field)
		}
	}
	return mapping, nil
}

// mergedFields returns what a "<<" key brings in: one mapping, or a list of them.
func mergedFields(value Value) ([]Field, error) {
	sources := []Value{value}
	if value.Kind == List {
		sources = value.Items
	}
	var fields []Field
	for _, source := range sources {
		m, err := source.AsMap("what << merges")
		if err != nil {
			return nil, err
		}
		fields = append(fields, m.Fields...)
	}
	return fields, nil
}
