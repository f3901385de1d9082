package read

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// powersOfFive holds those that fit 64 bits.
var powersOfFive = [...]uint64{
	1, 5, 25, 125, 625, 3125, 15625,
	78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125,
	6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125, 95367431640625,
	476837158203125, 2384185791015625, 11920928955078125, 59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
}

// decimalAt parses the number that starts at text[at], such as 17, -0.25 or 1.5e-03, and returns
// where it ends, which is at if there is none. It rounds as strconv does, which it calls for numbers
// of more than 19 digits or a far exponent, but is several times faster and finds the end itself.
func decimalAt(text string, at int) (x float64, end int, pointed bool) {
	end = at
	if end < len(text) && text[end] == '-' {
		end++
	}
	first := end
	var mantissa uint64
	for ; end < len(text) && text[end]-'0' <= 9; end++ {
		mantissa = 10*mantissa + uint64(text[end]-'0')
	}
	digits, places := end-first, 0
	if pointed = end < len(text) && text[end] == '.'; pointed {
		point := end
		if mantissa == 0 && digits == 1 {
			digits = 0 // a leading zero takes no room
		}
		for end++; end+4 <= len(text); end += 4 {
			next := text[end : end+4] // four digits at once, one in each byte
			four := (uint32(next[0]) | uint32(next[1])<<8 | uint32(next[2])<<16 | uint32(next[3])<<24) - 0x30303030
			if (four|(four+0x76767676))&0x80808080 != 0 {
				break
			}
			four = (four*10 + four>>8) & 0x00ff00ff
			mantissa = 10_000*mantissa + uint64(four&0xff*100+four>>16)
		}
		for ; end < len(text) && text[end]-'0' <= 9; end++ {
			mantissa = 10*mantissa + uint64(text[end]-'0')
		}
		places = end - point - 1
		if end == first+1 {
			return 0, at, false
		}
	} else if digits == 0 {
		return 0, at, false
	}
	digits += places
	if end+2 < len(text) && text[end]|0x20 == 'e' && (text[end+1] == '-' || text[end+1] == '+') && text[end+2]-'0' <= 9 {
		sign, exponent := 44-int(text[end+1]), 0 // + and - lie either side of 44
		for end += 2; end < len(text) && text[end]-'0' <= 9; end++ {
			exponent = min(10*exponent+int(text[end]-'0'), 1<<40)
		}
		places -= sign * exponent
	}
	switch {
	case digits <= 15 && places == 0:
		x = float64(int64(mantissa))
	case digits <= 15 && uint(places) <= 18: // both operands are exact
		x = float64(int64(mantissa)) / float64(int64(powersOfFive[places]<<places))
	case digits > 19 || places < 0 || places >= len(powersOfFive):
		x, _ = strconv.ParseFloat(text[first:end], 64)
	case mantissa != 0:
		x = quotient(mantissa, places)
	}
	if first > at {
		x = -x
	}
	return x, end, pointed
}

// digitsAt parses the one to seven digits that start at text[at], all at once, and returns where they
// end. It returns -1 for any other text, and near the end of the text.
func digitsAt(text string, at int) (n, end int) {
	if at+8 > len(text) {
		return -1, at
	}
	digits := binary.LittleEndian.Uint64([]byte(text[at:at+8])) ^ 0x3030303030303030
	count := bits.TrailingZeros64((digits|(digits+0x7676767676767676))&0x8080808080808080) / 8
	if count == 0 || count == 8 {
		return -1, at
	}
	digits <<= 64 - 8*count
	digits = (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	digits = (digits*100 + digits>>16) & 0x0000ffff0000ffff
	return int(uint32(digits*10_000 + digits>>32)), at + count
}

// quotient returns mantissa / 10^places, rounded correctly. The integer division gives at least 62
// bits, the last of which is made to record a remainder, so that rounding them breaks no false tie.
func quotient(mantissa uint64, places int) float64 {
	divisor := powersOfFive[places]
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(divisor)
	mantissa <<= up
	q, remainder := bits.Div64(mantissa>>2, mantissa<<62, divisor<<down)
	scale := math.Float64frombits(uint64(1023+down-up-62-places) << 52)
	return float64(int64(q|min(remainder, 1))) * scale
}
