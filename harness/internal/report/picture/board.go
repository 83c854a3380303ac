package picture

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/svg"
	"github.com/bothways-go/bothways/solvers"
)

// A Square is a place on a board, with the share of rolls that end there.
type Square struct {
	solvers.Square
	Share float64
	// Disputed says that a claim about it does not hold.
	Disputed bool
}

const squareSize = 36.0

// Board draws a ring of squares as a heat map, clockwise from the bottom right
// corner, and lists the likeliest in the middle.
func Board(title string, squares []Square) Drawing {
	side := len(squares) / 4
	size := squareSize * float64(side+1)
	root := svg.New("board", title, "viewBox", fmt.Sprintf("-1 -1 %[1]g %[1]g", size+2))
	order := lists.Order(squares, func(a, b Square) int { return cmp.Compare(b.Share, a.Share) })
	for n, s := range squares {
		along := n % side
		corner := [4][2]int{{side - along, side}, {0, side - along}, {along, 0}, {side, along}}[n/side]
		x, y := squareSize*float64(corner[0]), squareSize*float64(corner[1])
		group := root.Add("g", "")
		group.Tip(fmt.Sprintf("%s (%d): %.4f%%", s.Name, n, 100*s.Share))
		box := func(class string, inset float64, more ...string) {
			group.Rect(class, svg.Px(x+inset), svg.Px(y+inset), svg.Px(squareSize-2*inset), svg.Px(squareSize-2*inset), more...)
		}
		heatClass, opacity := heat(s.Share * float64(len(squares)))
		box(heatClass, 0, "fill-opacity", svg.Px(opacity))
		if s.Colour != "" {
			group.Rect("", svg.Px(x), svg.Px(y), svg.Px(squareSize), "4", "fill", s.Colour)
		}
		if s.Disputed {
			box("disputed", 1.25)
		}
		group.Text("small middle", svg.Px(x+squareSize/2), svg.Px(y+16), strconv.Itoa(n))
		places := 2
		if s.Share >= 0.1 {
			places = 1
		}
		group.Text("strong middle", svg.Px(x+squareSize/2), svg.Px(y+29.5), strconv.FormatFloat(100*s.Share, 'f', places, 64))
	}
	const listed, left, lineHeight = 8, 1.9 * squareSize, 20
	root.Text("heading", svg.Px(left), "84", "Likeliest squares")
	for rank, n := range order[:min(listed, len(order))] {
		y := svg.Px(108 + lineHeight*float64(rank))
		root.Text("list", svg.Px(left), y, fmt.Sprintf("%s (%d)", squares[n].Name, n))
		root.Text("list end", svg.Px(size-left), y, fmt.Sprintf("%.2f%%", 100*squares[n].Share))
	}
	const swatches = 9
	width, even := (size-2*left)/swatches, 1/float64(len(squares))
	for i := range swatches {
		class, opacity := heat(1 + heatReach*(2*float64(i)/(swatches-1)-1))
		root.Rect(class, svg.Px(left+width*float64(i)), "284", svg.Px(width), "12", "fill-opacity", svg.Px(opacity))
	}
	root.Text("scale", svg.Px(left), "312", "≤ "+asPercent(even*(1-heatReach)))
	root.Text("scale middle", svg.Px(size/2), "312", asPercent(even)+": even")
	root.Text("scale end", svg.Px(size-left), "312", "≥ "+asPercent(even*(1+heatReach)))
	return Drawing{root.String()}
}

// heatReach is how far from an even share the colours are at their strongest.
// Jail is far beyond it, and would leave every other square pale.
const heatReach = 0.4

func heat(timesEven float64) (class string, opacity float64) {
	const strongest = 0.72
	if timesEven < 1 {
		return "cold", strongest * min(1, (1-timesEven)/heatReach)
	}
	return "hot", strongest * min(1, (timesEven-1)/heatReach)
}
