// SPDX-License-Identifier: MIT
// Casts to a narrower type.
pragma solidity ^0.8.24;

interface IMint { function mint(address, uint256) external; }

interface IERC20 {
    function transfer(address to, uint256 value) external returns (bool);
    function transferFrom(address from, address to, uint256 value) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

contract Escrow {
    struct Lock {
        int80 amount;
        uint64 end;
    }

    struct Tally {
        uint80 yes;
        uint80 no;
    }

    address public owner = msg.sender;
    bool public paused;
    mapping(address => Lock) public locks;
    mapping(uint256 => Tally) public tallies;
    mapping(address => uint256) public power;
    uint32 public delay;
    uint88 public quorum;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function join() external payable {
        power[msg.sender] += msg.value * 1e6;
    }

    function lock(uint256 amount, uint256 end) external whenNotPaused {
        require(end > locks[msg.sender].end, "shorter");
        locks[msg.sender].amount += int80(uint80(amount)); // want integer-overflow
        locks[msg.sender].end = uint64(end); // want integer-overflow
        power[msg.sender] -= amount;
    }

    function commit(uint256 amount, uint256 end) external whenNotPaused {
        require(amount < 2 ** 79 && end < 2 ** 64, "range");
        require(end > locks[msg.sender].end, "shorter");
        locks[msg.sender].amount += int80(uint80(amount));
        locks[msg.sender].end = uint64(end);
        power[msg.sender] -= amount;
    }

    function support(uint256 id, uint256 votes) external {
        power[msg.sender] -= votes;
        tallies[id].yes += uint80(votes); // want integer-overflow
    }

    function back(uint256 id, uint256 votes) external {
        power[msg.sender] -= votes;
        require(uint80(votes) == votes, "range");
        tallies[id].yes += uint80(votes);
    }

    function oppose(uint256 id, uint80 votes) external {
        power[msg.sender] -= votes;
        unchecked {
            tallies[id].no += votes; // want integer-overflow
        }
    }

    function object(uint256 id, uint80 votes) external {
        power[msg.sender] -= votes;
        require(votes <= type(uint80).max - tallies[id].no, "full");
        unchecked {
            tallies[id].no += votes;
        }
    }

    function govern(uint256 wait, uint256 needed) external onlyOwner {
        delay = uint32(wait); // want integer-overflow note
        quorum = uint88(needed); // want integer-overflow note
    }

    function amend(uint256 wait, uint256 needed) external onlyOwner {
        require(wait <= 30 days && needed <= 1e26, "range");
        delay = uint32(wait);
        quorum = uint88(needed);
    }
}

contract Debts {
    IMint immutable coin;
    mapping(address => uint96) owed;
    constructor(IMint c) { coin = c; }

    function borrow(uint256 n) external {
        owed[msg.sender] += uint96(n); // want integer-overflow
        require(owed[msg.sender] <= 1e21);
        coin.mint(msg.sender, n);
    }

    function draw(uint256 n) external {
        _fits(n);
        owed[msg.sender] += uint96(n);
        require(owed[msg.sender] <= 1e21);
        coin.mint(msg.sender, n);
    }

    function _fits(uint256 n) private pure { if (n >> 96 != 0) revert(); }
}

library Fit {
    function u128(uint256 x) internal pure returns (uint128) {
        if (x > type(uint128).max) revert();
        return uint128(x);
    }

    function u96(uint256 x) internal pure returns (uint96 y) {
        require((y = uint96(x)) == x);
    }

    function u64(uint256 x) internal pure returns (uint64) {
        require(x >> 64 == 0);
        return uint64(x);
    }

    function low(uint256 x) internal pure returns (uint128) {
        return uint128(x);
    }
}

contract Packed {
    using Fit for uint256;
    struct Slot {
        uint128 shares;
        uint64 until;
        uint32 touched;
        uint16 count;
    }
    mapping(address => Slot) public slots;
    mapping(address => uint96) public debt;
    mapping(address => uint256) public owed;
    uint16 public feeBps;
    uint64 public rate;
    uint32 public period;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    function deposit() external payable {
        slots[msg.sender].shares += uint128(msg.value);
        slots[msg.sender].touched = uint32(block.timestamp);
    }

    function redeem(uint256 shares) external {
        slots[msg.sender].shares -= uint128(shares); // want integer-overflow
        owed[msg.sender] += shares;
    }

    function withdraw(uint256 shares) external {
        slots[msg.sender].shares -= shares.u128();
        owed[msg.sender] += shares;
    }

    function release(uint256 shares) external {
        slots[msg.sender].shares -= shares.low(); // want integer-overflow
        owed[msg.sender] += shares;
    }

    function leave(uint256 shares) external {
        Slot storage s = slots[msg.sender];
        require(shares <= s.shares);
        s.shares -= uint128(shares);
        owed[msg.sender] += shares;
    }

    function quit(uint256 shares) external {
        Slot storage s = slots[msg.sender];
        require(uint128(shares) <= s.shares); // want integer-overflow
        s.shares = 0;
        owed[msg.sender] += shares;
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount.u96();
        require(debt[msg.sender] <= slots[msg.sender].shares / 2);
        owed[msg.sender] += amount;
    }

    function draw(uint256 amount) external {
        require(amount <= type(uint128).max);
        debt[msg.sender] += uint96(amount); // want integer-overflow
        require(debt[msg.sender] <= slots[msg.sender].shares / 2);
        owed[msg.sender] += amount;
    }

    function lock(uint256 term) external {
        require(term >= 7 days);
        slots[msg.sender].until = uint64(block.timestamp + term); // want integer-overflow
        owed[msg.sender] += term / 365 days;
    }

    function hold(uint256 term) external {
        require(term >= 7 days && term <= 1460 days);
        slots[msg.sender].until = uint64(block.timestamp + term);
    }

    function park(uint256 term) external {
        slots[msg.sender].until = (block.timestamp + term).u64();
    }

    function claim(uint256 n) external {
        slots[msg.sender].count += uint16(n); // want integer-overflow
        require(slots[msg.sender].count <= 5);
        owed[msg.sender] += n * 1 gwei;
    }

    function request(uint256 n) external {
        uint256 given = n > 5 ? 5 : n;
        slots[msg.sender].count += uint16(given);
    }

    function bucket(uint256 n) external {
        slots[msg.sender].count = uint16(n % 1000);
    }

    function unpack(uint256 word) external {
        slots[msg.sender].count = uint16(word & 0xffff);
        slots[msg.sender].touched = uint32(word >> 224);
    }

    function touch() external {
        slots[msg.sender].touched = uint32(block.number);
        slots[msg.sender].until = uint64(block.timestamp + 1 days);
    }

    function setFee(uint256 bps) external onlyOwner {
        require(bps <= 10_000);
        feeBps = uint16(bps);
    }

    function setRate(uint256 perYear) external onlyOwner {
        rate = uint64(perYear / 365 days); // want integer-overflow note
    }

    function setPeriod(uint256 length) external onlyOwner {
        require(length > 0);
        period = uint32(length); // want integer-overflow note
    }

    function award(address to, uint256 shares) external onlyOwner {
        slots[to].shares += uint128(shares); // want integer-overflow note
    }

    function allot(address to, uint256 shares) external onlyOwner {
        slots[to].shares += shares.u128();
    }
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "owner");
        _;
    }
}

contract Silos is Owned {
    struct Slot {
        uint96 amount;
        uint32 until;
    }

    IERC20 public immutable token;
    uint64 public rate;
    bool public paused;
    uint256 public fees;
    mapping(address => Slot) public slots;
    event Drawn(address indexed who, uint256 amount, uint256 fee);

    constructor(IERC20 t) {
        token = t;
    }

    modifier live() {
        require(!paused, "paused");
        _;
    }

    function tune(uint256 r, bool stop) external onlyOwner {
        rate = uint64(r); // want integer-overflow note
        paused = stop;
    }

    function store(uint256 n) external live {
        require(n <= type(uint96).max, "size");
        slots[msg.sender].amount += uint96(n);
        require(token.transferFrom(msg.sender, address(this), n));
    }

    function draw(uint256 n) external live {
        require(block.timestamp >= slots[msg.sender].until, "held");
        slots[msg.sender].amount -= uint96(n); // want integer-overflow
        _pay(n);
    }

    function drawExact(uint256 n) external live {
        require(block.timestamp >= slots[msg.sender].until, "held");
        uint96 small = uint96(n);
        require(small == n, "size");
        slots[msg.sender].amount -= small;
        _pay(n);
    }

    function extend(uint256 until) external live {
        require(until > slots[msg.sender].until, "earlier");
        slots[msg.sender].until = uint32(until); // want integer-overflow
    }

    function _pay(uint256 n) private {
        uint256 fee = n / 400;
        fees += fee;
        require(token.transfer(msg.sender, n - fee));
        emit Drawn(msg.sender, n, fee);
    }
}

library OtherFit {
    function u128(uint256 v) internal pure returns (uint128) {
        require(v >> 128 == 0, "fit");
        return uint128(v);
    }
}

contract Vineyards is Owned {
    using OtherFit for uint256;

    struct Row {
        uint128 vines;
        uint128 credit;
    }

    IERC20 public immutable token;
    uint32 public season;
    uint128 public budget;
    bool public paused;
    mapping(address => Row) public rows;
    event Planted(address indexed who, uint256 n);
    event Pulled(address indexed who, uint256 n);

    constructor(IERC20 t) {
        token = t;
    }

    modifier live() {
        require(!paused, "paused");
        _;
    }

    function setSeason(uint256 length, bool stop) external onlyOwner {
        season = uint32(length); // want integer-overflow note
        paused = stop;
    }

    function trim(uint128 n) external onlyOwner {
        unchecked {
            budget -= n; // want integer-overflow note
        }
    }

    function endow(uint256 n) external onlyOwner {
        budget += n.u128();
    }

    function plant(uint256 n) external live {
        rows[msg.sender].vines += n.u128();
        require(token.transferFrom(msg.sender, address(this), n));
        emit Planted(msg.sender, n);
    }

    function uproot(uint256 n) external live {
        Row storage r = rows[msg.sender];
        require(uint128(n) <= r.vines, "vines"); // want integer-overflow
        r.vines -= uint128(n); // want integer-overflow
        _out(n);
    }

    function prune(uint256 n) external live {
        Row storage r = rows[msg.sender];
        require(n <= r.vines, "vines");
        unchecked {
            r.vines -= uint128(n);
        }
        _out(n);
    }

    function rush(uint128 n) external live {
        Row storage r = rows[msg.sender];
        require(n <= r.vines, "vines");
        unchecked {
            r.vines -= n + n / 20; // want integer-overflow
        }
        _out(n);
    }

    function _out(uint256 n) private {
        require(token.transfer(msg.sender, n));
        emit Pulled(msg.sender, n);
    }
}
