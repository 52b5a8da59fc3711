pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

// A seller stores any unit price, so the cost of an ordinary order can wrap.
contract OpenPriceStall {
    mapping(uint256 => uint256) public unitPrice;
    mapping(uint256 => address) public seller;
    mapping(uint256 => mapping(address => uint256)) public vouchers;
    uint256 public stalls;

    function open(uint256 price) external {
        seller[++stalls] = msg.sender;
        unitPrice[stalls] = price;
    }

    function buy(uint256 stall, uint16 units) external payable {
        unchecked {
            require(msg.value == unitPrice[stall] * units); // want integer-overflow
        }
        vouchers[stall][msg.sender] += units;
    }
}

contract CappedPriceStall {
    mapping(uint256 => uint256) public unitPrice;
    mapping(uint256 => address) public seller;
    mapping(uint256 => mapping(address => uint256)) public vouchers;
    uint256 public stalls;

    function open(uint256 price) external {
        require(price <= 1_000 ether);
        seller[++stalls] = msg.sender;
        unitPrice[stalls] = price;
    }

    function buy(uint256 stall, uint16 units) external payable {
        unchecked {
            require(msg.value == unitPrice[stall] * units);
        }
        vouchers[stall][msg.sender] += units;
    }
}

contract LeasesAtAnyRate {
    struct Offer { address landlord; uint256 rate; }
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => uint256) public escrowOwed;
    IERC20 public immutable token;

    constructor(IERC20 paidIn) { token = paidIn; }

    function list(uint256 id, uint256 rate) external {
        require(offers[id].landlord == address(0));
        offers[id] = Offer(msg.sender, rate);
    }

    function rent(uint256 id, uint8 months) external {
        uint256 due = offers[id].rate * months;
        token.transferFrom(msg.sender, address(this), uint128(due)); // want integer-overflow
        escrowOwed[id] += due;
    }
}

contract LeasesAtNarrowRates {
    struct Offer { address landlord; uint256 rate; }
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => uint256) public escrowOwed;
    IERC20 public immutable token;

    constructor(IERC20 paidIn) { token = paidIn; }

    function list(uint256 id, uint96 rate) external {
        require(offers[id].landlord == address(0));
        offers[id] = Offer(msg.sender, rate);
    }

    function rent(uint256 id, uint8 months) external {
        uint256 due = offers[id].rate * months;
        token.transferFrom(msg.sender, address(this), uint128(due));
        escrowOwed[id] += due;
    }
}

contract GrantsInWholeTokens {
    IERC20 public token;
    uint256 public budget;
    mapping(address => uint256) public requested;

    function request(uint32 wholeTokens) external {
        unchecked {
            require(wholeTokens * 10 ** uint256(token.decimals()) <= budget);
        }
        requested[msg.sender] = wholeTokens;
    }

    function requestAny(uint256 wholeTokens) external {
        unchecked {
            require(wholeTokens * 10 ** uint256(token.decimals()) <= budget); // want integer-overflow
        }
        requested[msg.sender] = wholeTokens;
    }
}

// The token has already moved the amount that it reports.
contract PrepaidJobs {
    address public immutable token;
    mapping(uint256 => uint96) public credit;
    uint256 public expected;

    constructor(address paidIn) { token = paidIn; }

    function onTokenTransfer(address, uint256 amount, bytes calldata data) external {
        require(msg.sender == token);
        credit[abi.decode(data, (uint256))] += uint96(amount);
        expected += amount;
    }
}

contract PrepaidSeats {
    address public token;
    mapping(address => uint128) public credit;
    uint256 public held;

    function onTransferReceived(address, address from, uint256 amount, bytes calldata) external returns (bytes4) {
        if (msg.sender != token) revert();
        held += amount;
        credit[from] += uint128(amount);
        return this.onTransferReceived.selector;
    }
}

contract Editions {
    struct Holder { uint64 balance; uint64 minted; }
    mapping(address => Holder) holders;
    mapping(uint256 => address) firstOwner;
    uint256 next;
    uint256 released;
    uint256 price;
    address immutable curator = msg.sender;

    event Transfer(address from, address to, uint256 id);

    function release(uint256 count) external {
        require(msg.sender == curator);
        released = count;
    }

    function claim(uint256 quantity) external payable {
        if (next + quantity > released) revert();
        require(msg.value == quantity * price);
        firstOwner[next] = msg.sender;
        unchecked {
            holders[msg.sender].balance += uint64(quantity);
            holders[msg.sender].minted += uint64(quantity);
            next += quantity;
        }
    }

    function claimFree(uint256 quantity) external {
        uint256 id = next;
        unchecked {
            holders[msg.sender].balance += uint64(quantity);
            uint256 end = id + quantity;
            do {
                emit Transfer(address(0), msg.sender, id++);
            } while (id != end);
        }
        next = id;
    }

    function claimInTurn(uint256 quantity) external {
        holders[msg.sender].minted += uint64(quantity);
        for (uint256 i; i < quantity; ++i) firstOwner[next++] = msg.sender;
    }
}

contract EditionsWithAWrappingLimit {
    mapping(address => uint256) public balance;
    uint256 next;
    uint256 released = 5000;

    function claim(uint256 quantity) external {
        unchecked {
            require(next + quantity <= released); // want integer-overflow
            next += quantity; // want integer-overflow
        }
        balance[msg.sender] += quantity;
    }
}

// Every vote is added to both the voter's record and the pool's.
contract PairedTallies {
    struct Tally { uint96 yes; uint96 no; }
    mapping(address => Tally) public ofPool;
    mapping(address => mapping(address => Tally)) public ofVoter;
    IERC20 public token;

    function vote(address pool, uint96 votes) external {
        token.transferFrom(msg.sender, address(this), votes);
        ofPool[pool].yes += votes;
        ofVoter[msg.sender][pool].yes += votes;
    }

    function unvote(address pool, uint96 votes) external {
        if (ofVoter[msg.sender][pool].yes < votes) revert();
        unchecked {
            ofVoter[msg.sender][pool].yes -= votes;
            ofPool[pool].yes -= votes;
        }
        token.transfer(msg.sender, votes);
    }
}

contract StreamsAndTheirSum {
    struct Stream { address asset; address payee; uint256 left; }
    mapping(uint256 => Stream) streams;
    mapping(address => uint256) public reserved;

    function fund(uint256 id, uint256 amount) external {
        streams[id].left += amount;
        reserved[streams[id].asset] += amount;
        IERC20(streams[id].asset).transferFrom(msg.sender, address(this), amount);
    }

    function draw(uint256 id, uint256 amount) external {
        require(msg.sender == streams[id].payee);
        streams[id].left -= amount;
        unchecked {
            reserved[streams[id].asset] -= amount;
        }
        IERC20(streams[id].asset).transfer(msg.sender, amount);
    }

    function drain(uint256 id) external {
        require(msg.sender == streams[id].payee);
        uint256 amount = streams[id].left;
        streams[id].left = 0;
        unchecked {
            reserved[streams[id].asset] -= amount;
        }
        IERC20(streams[id].asset).transfer(msg.sender, amount);
    }
}

contract FrozenOrFree {
    mapping(address => uint256) public balance;
    mapping(address => uint256) public thawsAt;
    mapping(address => uint256) public frozen;

    function send(address to, uint256 amount) external {
        if (block.timestamp < thawsAt[msg.sender]) {
            require(balance[msg.sender] - frozen[msg.sender] >= amount);
        } else {
            require(balance[msg.sender] >= amount);
        }
        unchecked {
            balance[msg.sender] -= amount;
            balance[to] += amount;
        }
    }
}
