package article

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

var (
	blockTags = strings.Fields("p div section article main header footer aside nav blockquote ul ol dl dt dd figure figcaption caption details summary hr address center form")
	// What is in unseenTags is not seen, or has been withdrawn, and quietTags hold no figures.
	unseenTags = strings.Fields("script style title template noscript svg iframe object select textarea button annotation noembed noframes rt del s strike")
	quietTags  = strings.Fields("code kbd samp tt nav footer time cite sub math")
	// keptTags are never hidden: they have no content, or an end tag that is often left out. A cell must also keep its column.
	keptTags   = strings.Fields("html body td th thead tbody tfoot caption colgroup col option img input br hr link meta source track area embed wbr")
	blockKinds = map[string]Kind{"h1": Heading, "h2": Heading, "h3": Heading, "h4": Heading, "h5": Heading, "h6": Heading, "li": Item, "pre": Code}
)

// htmlState follows the elements that are open. The tokenizer is used, and not the tree, because only it shows lines.
type htmlState struct {
	unseen, quieted element
	// superscript and link are where the open ones start, and isNote says that the superscript has a link.
	superscript, link *int
	isNote            bool
}

// An element is an open one, with how many of its name are open within it.
type element struct {
	name         string
	depth, start int
	lists        int // that are open within it
	// isInline says that it ends with its block of Markdown, if not before.
	isInline bool
}

// follow counts a tag, and reports whether it closes the element.
func (e *element) follow(tag html.Token) bool {
	if e.depth == 0 || tag.Data != e.name {
		return false
	}
	if tag.Type == html.StartTagToken {
		e.depth++
	} else if tag.Type == html.EndTagToken {
		e.depth--
	}
	return e.depth == 0
}

// endAt closes an element whose end tag may be left out, at a tag that stands for that.
func (e *element) endAt(tag html.Token) {
	if e.depth == 0 || tag.Type != html.StartTagToken && tag.Type != html.EndTagToken {
		return
	}
	isAmong := func(names ...string) bool { return slices.Contains(names, tag.Data) }
	var ends bool
	switch e.name {
	case "p":
		ends = isAmong(blockTags...) || blockKinds[tag.Data] != "" || isAmong("table", "tr", "td", "th")
	case "li", "dt", "dd":
		isList := isAmong("ul", "ol", "dl")
		if isList && tag.Type == html.StartTagToken {
			e.lists++
		} else if isList {
			e.lists--
		}
		ends = e.lists < 0 || e.lists == 0 && isAmong("li", "dt", "dd")
	case "tr":
		ends = isAmong("tr", "table")
	}
	if ends {
		*e = element{}
	}
}

// html adds a page, or a part of one, that starts on the given line.
func (b *builder) html(source string, line int) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		breaks := strings.Count(string(tokens.Raw()), "\n")
		token := tokens.Token()
		b.unseen.endAt(token)
		switch {
		case token.Type == html.CommentToken || token.Type == html.DoctypeToken:
		case token.Type == html.TextToken && b.unseen.depth == 0:
			b.write(token.Data, line)
		case token.Type == html.TextToken:
			if b.unseen.name == "title" && b.Title == "" {
				b.Title = strings.Join(strings.Fields(token.Data), " ")
			}
		case b.unseen.depth > 0:
			b.unseen.follow(token)
		case token.Type == html.StartTagToken && isUnseen(token):
			b.unseen = element{name: token.Data, depth: 1}
		default:
			b.tag(token)
		}
		line += breaks
	}
}

func attribute(tag html.Token, name string) (value string, has bool) {
	if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return tag.Attr[i].Val, true
	}
	return "", false
}

func isUnseen(tag html.Token) bool {
	_, isHidden := attribute(tag, "hidden")
	style, _ := attribute(tag, "style")
	isHidden = isHidden || strings.Contains(strings.ReplaceAll(style, " ", ""), "display:none")
	return slices.Contains(unseenTags, tag.Data) || isHidden && !slices.Contains(keptTags, tag.Data)
}

func (b *builder) tag(tag html.Token) {
	name, opens := tag.Data, tag.Type != html.EndTagToken
	if name == "sub" && opens {
		isDenominator := b.lowerNumerator()
		if isDenominator {
			return
		}
	}
	endsQuiet := b.quieted.follow(tag)
	if endsQuiet {
		b.quiet = append(b.quiet, Span{b.quieted.start, len(b.text)})
	} else if b.quieted.depth == 0 && tag.Type == html.StartTagToken && slices.Contains(quietTags, name) && (b.table == nil || name != "code") {
		b.quieted = element{name: name, depth: 1, start: len(b.text)}
	}
	switch kind := blockKinds[name]; {
	case kind != "" && opens:
		b.begin(kind)
	case kind != "" || slices.Contains(blockTags, name):
		b.begin(Paragraph)
	case name == "br" || name == "mn" || name == "img" || name == "sub" && opens && endsInDigit(b.text):
		b.space()
	case name == "sup" && opens:
		b.superscript, b.isNote = new(len(b.text)), b.link != nil && *b.link == len(b.text)
	case name == "sup":
		b.endSuperscript()
	case name == "a":
		b.followLink(opens)
	default:
		b.tableTag(tag, opens)
	}
}

func (b *builder) tableTag(tag html.Token, opens bool) {
	extent := func(name string) int {
		text, _ := attribute(tag, name)
		n, _ := strconv.Atoi(text) // 0 stands for the default
		return n
	}
	switch isCell := tag.Data == "td" || tag.Data == "th"; {
	case tag.Data == "table" && opens:
		b.beginTable()
	case tag.Data == "table":
		b.endTable()
	case tag.Data == "tr" && opens:
		b.beginRow()
	case isCell && opens:
		b.beginCell(extent("colspan"), extent("rowspan"))
	case isCell:
		b.endCell()
	}
}
