package printed

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/decimal"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lazy"
)

var errUnreadable = errors.New("it is not a number in any form that is known")

// A numeral is one number as it stands on the page, with what scales it.
type numeral struct {
	value     *big.Rat // before the scale
	lastDigit int      // the power of ten of its last digit
	whole     bool     // written without a decimal mark or an exponent
	hasPower  bool     // written with a power of ten
	// isLonePower says that it is 1e-6 or the like, with no other digit.
	isLonePower bool
	scale       *scale // nil when it has none
}

// A scale is a sign or word after a number that multiplies it.
type scale struct {
	power  int
	suffix string
}

var scales = map[string]*scale{
	"%": {-2, "%"}, "percent": {-2, "%"}, "per cent": {-2, "%"}, "pct": {-2, "%"},
	"‰": {-3, "‰"}, "per mille": {-3, "‰"}, "‱": {-4, "‱"}, "ppm": {-6, " ppm"},
	"k": {3, "k"}, "m": {6, "M"}, "mn": {6, " mn"}, "bn": {9, " bn"},
	"thousand": {3, " thousand"}, "million": {6, " million"}, "billion": {9, " billion"},
	"trillion": {12, " trillion"}, "quadrillion": {15, " quadrillion"}, "quintillion": {18, " quintillion"},
	"千": {3, "千"}, "万": {4, "万"}, "萬": {4, "萬"}, "百万": {6, "百万"}, "千万": {7, "千万"},
	"亿": {8, "亿"}, "億": {8, "億"}, "万亿": {12, "万亿"},
}

const currency = `(?:us\$|[$€£¥₹]|元|yuan|dollars?|euros?|usd|eur|gbp|rmb|cny)`

var (
	currencyPattern = lazy.Regexp(currency)
	moneyPattern    = lazy.Regexp(`^([-+]?) ?` + currency + `? ?(.*?) ?` + currency + `?$`)
	// Sign, digits with their separators, an exponent in either form, and a scale.
	numeralPattern = lazy.Regexp(`^([-+]?) ?([.,]?\d(?:[\d.,'_ ]*\d)?\.?)(?:e([-+]?\d+)| ?[x*·] ?10 ?\^ ?[({]?([-+]?\d+)[)}]?)? ?(\D*)$`)
	powerPattern   = lazy.Regexp(`^10 ?\^`)
	// Groups of three, or the Indian twos before a last three.
	groupsPattern   = lazy.Regexp(`^[1-9]\d{0,2}(?:(?:\D\d{3})+|(?:,\d\d)+,\d{3})$`)
	fractionPattern = lazy.Regexp(`^(?:\d*|(?:\d{3}[ _'])+\d{1,4}|(?:\d{5}[ _'])+\d{1,5})$`)
	digitsPattern   = lazy.Regexp(`^\d*$`)
	separators      = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "_", "")
)

// numeralParts returns the groups of numeralPattern, without any currency.
func numeralParts(text string) []string {
	if digits := strings.TrimSuffix(text, "%"); isSimple(text) {
		return []string{text, "", digits, "", "", text[len(digits):]}
	}
	money := moneyPattern().FindStringSubmatch(strings.TrimSpace(text))
	if money == nil {
		return nil
	}
	if powerPattern().MatchString(money[2]) {
		money[2] = "1x" + money[2]
	}
	return numeralPattern().FindStringSubmatch(money[1] + money[2])
}

func (p parser) numeral(text string) (numeral, error) {
	match := numeralParts(text)
	if match == nil || match[5] != "" && scales[match[5]] == nil {
		return numeral{}, errUnreadable
	}
	whole, fraction, marked := p.splitAtMark(match[2])
	// Nobody groups the digits before a power of ten.
	if at := strings.IndexAny(match[2], ".,"); !marked && match[3]+match[4] != "" && at >= 0 && at == strings.LastIndexAny(match[2], ".,") {
		whole, fraction, marked = match[2][:at], match[2][at+1:], true
	}
	grouping := strings.Trim(whole, "0123456789")
	isGrouped := groupsPattern().MatchString(whole) && !strings.ContainsAny(strings.ReplaceAll(whole, grouping[:min(1, len(grouping))], ""), ",.'_ ")
	if !digitsPattern().MatchString(whole) && !isGrouped || !fractionPattern().MatchString(fraction) {
		return numeral{}, errors.New("its digits are not grouped in threes")
	}
	p.marks.note(match[2], fraction, marked, match[3]+match[4] != "")
	fraction = separators.Replace(fraction)
	exponent, power := 0, match[3]+match[4]
	if power != "" {
		var err error
		exponent, err = strconv.Atoi(power)
		if err != nil || exponent > p.Limits.Exponent || exponent < -p.Limits.Exponent {
			return numeral{}, p.Limits.TooHigh()
		}
	}
	units, _ := new(big.Int).SetString(match[1]+separators.Replace(whole)+fraction, 10)
	n := numeral{lastDigit: exponent - len(fraction), whole: !marked && power == "", hasPower: power != "", scale: scales[match[5]]}
	n.isLonePower = n.hasPower && match[2] == "1"
	n.value = interval.Whole(units).Mul(interval.Point(decimal.Power(n.lastDigit))).Low
	return n, nil
}

// splitAtMark finds the decimal mark: the last point or comma, unless it is grouping.
func (p parser) splitAtMark(digits string) (whole, fraction string, marked bool) {
	at := strings.LastIndexAny(digits, ".,")
	if at < 0 || strings.Count(digits, digits[at:at+1]) > 1 {
		return digits, "", false
	}
	usualMark := byte('.')
	if p.DecimalComma {
		usualMark = ','
	}
	if digits[at] != usualMark && digitsPattern().MatchString(digits[:at]) && groupsPattern().MatchString(digits) && len(digits)-at == 4 {
		return digits, "", false
	}
	return digits[:at], digits[at+1:], true
}

// scaled returns the value with its scale applied.
func (n numeral) scaled() *big.Rat {
	if n.scale == nil {
		return n.value
	}
	return new(big.Rat).Mul(n.value, decimal.Power(n.scale.power))
}

// withoutTrailingZeros takes the zeros that end a whole number as padding.
func (n numeral) withoutTrailingZeros() numeral {
	if digits := n.value.Num().String(); n.whole && n.value.Sign() != 0 {
		n.lastDigit = len(digits) - len(strings.TrimRight(digits, "0"))
	}
	return n
}

func (n numeral) significantDigits() int {
	if n.value.Sign() == 0 {
		return 0
	}
	return decimal.Magnitude(n.value) - n.withoutTrailingZeros().lastDigit + 1
}

func (n numeral) isOne() bool { return n.whole && n.scale == nil && n.value.Cmp(big.NewRat(1, 1)) == 0 }
