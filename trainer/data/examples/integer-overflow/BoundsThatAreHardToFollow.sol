// SPDX-License-Identifier: MIT
// An input is limited in a roundabout way, beside twins in which nothing looks at it, or only at the cut number.
pragma solidity ^0.8.24;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Quotas {
    enum Problem { None, TooLarge, TooLittleHeld }

    address public immutable admin = msg.sender;
    uint256 public most;
    uint128 public minted;
    uint64 public queued;
    mapping(address => uint256) public quota;
    mapping(address => uint256) public held;

    function setQuota(address who, uint256 amount) external {
        require(msg.sender == admin);
        quota[who] = amount;
    }

    function mint(address to, uint256 amount) external {
        if (msg.sender != admin) require(amount <= quota[msg.sender]);
        minted += uint128(amount);
        unchecked { held[to] += amount; }
    }

    function mintAsAsked(address to, uint256 amount, bool careful) external {
        if (careful) require(amount <= quota[msg.sender]);
        unchecked { held[to] += amount; } // want integer-overflow
    }

    function leave(uint256 amount) external {
        if (problemWith(amount) != Problem.None) revert();
        unchecked { held[msg.sender] -= amount; }
        payable(msg.sender).transfer(amount);
    }

    function leaveTo(address to, uint256 amount) external {
        Problem problem = problemWith(amount);
        require(problem == Problem.None);
        unchecked {
            held[msg.sender] -= amount;
            held[to] += amount;
        }
    }

    function leaveUnheard(uint256 amount) external {
        problemWith(amount);
        unchecked { held[msg.sender] -= amount; } // want integer-overflow
        payable(msg.sender).transfer(amount);
    }

    function problemWith(uint256 amount) private view returns (Problem) {
        if (amount > most) return Problem.TooLarge;
        if (amount > held[msg.sender]) return Problem.TooLittleHeld;
        return Problem.None;
    }
}

contract Exposure {
    uint256 public longs;
    uint256 public shorts;
    uint256 public cap = 1e27;
    uint256 public price = 2e18;
    int256 public skew;
    int128 public smallSkew;
    uint128 public borrowed;
    mapping(address => int256) public size;
    mapping(address => uint256) public margin;
    mapping(address => uint256) public debt;
    IToken public token;

    function open(uint256 amount, bool long) external {
        if (long) longs += amount;
        else shorts += amount;
        require(longs + shorts <= cap);
        skew += long ? int256(amount) : -int256(amount);
    }

    function openUncapped(uint256 amount) external {
        size[msg.sender] -= int256(amount); // want integer-overflow
        require(size[msg.sender] >= 0);
    }

    function change(int256 delta) external {
        int256 next = size[msg.sender] + delta;
        require(uint256(next < 0 ? -next : next) * price / 1e18 <= margin[msg.sender] * 10);
        size[msg.sender] = next;
        smallSkew += int128(delta);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        borrowed += uint128(amount);
        require(margin[msg.sender] * price / debt[msg.sender] >= 1.5e18);
        token.transfer(msg.sender, amount);
    }

    function borrowCut(uint256 amount) external {
        debt[msg.sender] += uint64(amount); // want integer-overflow
        require(margin[msg.sender] * price / debt[msg.sender] >= 1.5e18);
        require(token.transfer(msg.sender, amount));
    }

    function withFee(uint256 amount) external {
        margin[msg.sender] += amount * price / 1e21;
        skew -= int256(amount);
    }
}

contract Lists {
    struct Grant { address to; uint256 amount; uint256 cliff; }

    IToken public token;
    uint256 public total;
    uint256 public longest;
    uint128 public filled;
    uint256[] public periods;
    uint256[] public offers;
    mapping(address => uint96) public granted;
    mapping(address => uint32) public cliffs;
    mapping(address => uint256) public choice;
    mapping(uint256 => uint256) public prices;

    function grant(Grant[] calldata grants) external {
        uint256 sum;
        for (uint256 i; i < grants.length; i++) {
            require(grants[i].cliff <= 1000 days);
            sum += grants[i].amount;
        }
        token.transferFrom(msg.sender, address(this), sum);
        for (uint256 i; i < grants.length; i++) {
            granted[grants[i].to] += uint96(grants[i].amount);
            cliffs[grants[i].to] = uint32(grants[i].cliff);
            total += grants[i].amount;
            longest = grants[i].cliff;
        }
    }

    function choose(uint256 index) external {
        total += periods[index];
        cliffs[msg.sender] = uint32(index);
        choice[msg.sender] = index;
    }

    function subscribe(uint256 months) external payable {
        require(months == 1 || months == 3 || months == 12);
        require(msg.value == uint8(months) * 0.01 ether);
        choice[msg.sender] += months;
    }

    function subscribeAny(uint256 months) external payable {
        require(months != 0);
        require(msg.value == uint256(uint8(months)) * 0.01 ether); // want integer-overflow
        choice[msg.sender] += months;
    }

    function pair(uint256 first, uint256 second) external {
        require((first | second) <= type(uint32).max);
        cliffs[msg.sender] += uint32(first);
        longest = first + second;
    }

    function fill(uint256 wanted) external {
        uint256 left = wanted;
        for (uint256 i; i < offers.length && left > 0; i++) {
            uint256 part = left < offers[i] ? left : offers[i];
            offers[i] -= part;
            left -= part;
        }
        require(left == 0);
        filled += uint128(wanted);
        choice[msg.sender] += wanted;
    }
}

contract Ballot {
    uint256 public turnout;
    mapping(address => uint256) public power;
    mapping(address => uint256) public used;
    mapping(address => uint256) public cast;
    mapping(address => uint40) public start;
    mapping(address => uint40) public end;

    function vote(uint256 weight) external {
        used[msg.sender] += weight;
        require(used[msg.sender] <= power[msg.sender]);
        unchecked { turnout += weight; }
    }

    function voteWrapped(uint256 weight) external {
        unchecked { used[msg.sender] += weight; } // want integer-overflow
        require(used[msg.sender] <= power[msg.sender]);
        cast[msg.sender] = weight;
    }

    function plan(uint256 from, uint256 length) external {
        start[msg.sender] = uint40(from); // want integer-overflow note
        end[msg.sender] = uint40(from + length); // want integer-overflow note
    }
}

contract Memberships {
    IToken public token;
    uint256 public price = 5e6;
    mapping(address => uint64) public until;
    mapping(address => uint256) public months;
    mapping(address => uint256) public held;
    mapping(address => mapping(bytes32 => uint256)) public heldIn;

    function renew(uint256 count) external {
        token.transferFrom(msg.sender, address(this), count * price);
        until[msg.sender] = uint64(block.timestamp + count * 30 days);
        months[msg.sender] += count;
    }

    function issue(bytes32 partition) external payable {
        heldIn[msg.sender][partition] += msg.value;
        held[msg.sender] += msg.value;
    }

    function move(address to, bytes32 partition, uint256 amount) external {
        heldIn[msg.sender][partition] -= amount;
        heldIn[to][partition] += amount;
        unchecked {
            held[msg.sender] -= amount;
            held[to] += amount;
        }
    }
}

contract TotalsForEachToken {
    IToken public receipt;
    mapping(address => mapping(IToken => uint256)) public deposits;
    mapping(IToken => uint256) public totals;
    mapping(address => uint256) public counted;

    function deposit(IToken token, uint256 amount) external {
        uint256 before = totals[token];
        token.transferFrom(msg.sender, address(this), amount);
        totals[token] = before + amount;
        deposits[msg.sender][token] += amount;
    }

    function withdraw(IToken token, uint256 amount) external {
        deposits[msg.sender][token] -= amount;
        unchecked { totals[token] -= amount; }
        token.transfer(msg.sender, amount);
    }

    function withdrawCounted(IToken token, uint256 amount) external {
        deposits[msg.sender][token] -= amount;
        unchecked { counted[msg.sender] -= amount; }
        token.transfer(msg.sender, amount);
    }

    function redeem(uint256 amount) external {
        receipt.transferFrom(msg.sender, address(0xdead), amount);
        unchecked { totals[receipt] -= amount; }
        payable(msg.sender).transfer(amount);
    }

    function withdrawFromTotal(IToken token, uint256 amount) external {
        totals[token] -= amount;
        unchecked { deposits[msg.sender][token] -= amount; } // want integer-overflow
        token.transfer(msg.sender, amount);
    }
}
