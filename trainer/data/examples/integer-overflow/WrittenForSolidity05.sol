// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.5 has them.
pragma solidity ^0.5.17;

contract Locks {
    struct Lock {
        uint256 amount;
        uint256 until;
    }
    mapping(address => Lock) public locks;

    function lock() external payable {
        Lock storage l = locks[msg.sender];
        l.amount += msg.value;
        l.until = now + 30 days;
    }

    function extend(uint256 extra) external {
        locks[msg.sender].until += extra; // want integer-overflow
    }

    function prolong(uint256 extra) external {
        require(extra <= 365 days && now + extra > locks[msg.sender].until);
        locks[msg.sender].until = now + extra;
    }

    function relock(uint256 weeksMore) external {
        require(weeksMore >= 5);
        locks[msg.sender].until = now + weeksMore * 1 weeks; // want integer-overflow note
    }

    function leave(uint256 amount) external {
        Lock storage l = locks[msg.sender];
        require(now > l.until);
        l.amount -= amount; // want integer-overflow
        msg.sender.transfer(amount);
    }

    function exit(uint256 amount) external {
        Lock storage l = locks[msg.sender];
        require(now > l.until && l.amount >= amount);
        l.amount -= amount;
        msg.sender.transfer(amount);
    }
}

contract Stall {
    uint256 constant PRICE = 0.05 ether;
    uint256 constant RATE = 4000;
    mapping(address => uint256) public items;
    mapping(address => uint256) public tokens;
    mapping(address => uint256) public spare;
    uint256 public raised;
    uint256 public orders;

    modifier upTo(uint256 n, uint256 most) {
        require(n <= most);
        _;
    }

    function order(uint256 n) external payable {
        require(msg.value == n * PRICE); // want integer-overflow
        items[msg.sender] = n;
    }

    function book(uint256 n) external payable upTo(n, 10) {
        require(msg.value == n * PRICE);
        items[msg.sender] = n;
    }

    function take(uint256 n, uint256 most) external payable upTo(n, most) {
        require(msg.value >= n * PRICE); // want integer-overflow
        items[msg.sender] = n;
    }

    function pick(uint8 n) external payable {
        require(msg.value == uint256(n) * PRICE);
        items[msg.sender] = n;
    }

    function fill(uint256 n) external payable {
        uint256 cost = n * PRICE;
        require(cost / PRICE == n && msg.value >= cost);
        items[msg.sender] = n;
    }

    function stock(uint256 n) external payable {
        uint256 cost = n * PRICE; // want integer-overflow
        require(cost > 0 && msg.value >= cost);
        items[msg.sender] = n;
    }

    function contribute() external payable {
        raised += msg.value;
        tokens[msg.sender] += msg.value * RATE;
        orders++;
    }

    function gather(uint256 n) external payable {
        if (n > 25) n = 25;
        uint256 cost = n * PRICE;
        require(msg.value >= cost);
        items[msg.sender] = n;
        msg.sender.transfer(msg.value - cost);
    }

    function bundle(uint8 boxes, uint8 each) external payable {
        uint256 n = boxes * each; // want integer-overflow
        require(msg.value == n * PRICE);
        items[msg.sender] = uint256(boxes) * each;
    }

    function change() external payable {
        items[msg.sender] = 1;
        spare[msg.sender] = msg.value - PRICE; // want integer-overflow
    }
}

library SafeMath {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        assert(c >= a);
    }

    function sub(uint256 a, uint256 b) internal pure returns (uint256) {
        assert(b <= a);
        return a - b;
    }

    function mul(uint256 a, uint256 b) internal pure returns (uint256 c) {
        if (a == 0) return 0;
        c = a * b;
        assert(c / a == b);
    }
}

contract TermDeposit {
    using SafeMath for uint256;

    struct Term {
        uint256 amount;
        uint256 unlockAt;
        uint64 weight;
    }

    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => Term) public terms;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Opened(address indexed saver, uint256 amount);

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

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function open(uint256 duration) external payable whenNotPaused {
        require(terms[msg.sender].amount == 0 && duration >= 30 days);
        terms[msg.sender].amount = msg.value;
        terms[msg.sender].unlockAt = now + duration; // want integer-overflow note
        emit Opened(msg.sender, msg.value);
    }

    function start(uint256 duration) external payable whenNotPaused {
        require(terms[msg.sender].amount == 0 && duration >= 30 days && duration <= 1460 days);
        terms[msg.sender].amount = msg.value;
        terms[msg.sender].unlockAt = now + duration;
        emit Opened(msg.sender, msg.value);
    }

    function extend(uint256 extra) external {
        Term storage t = terms[msg.sender];
        t.unlockAt += extra; // want integer-overflow
    }

    function renew(uint256 extra) external {
        Term storage t = terms[msg.sender];
        t.unlockAt = t.unlockAt.add(extra);
    }

    function take(uint256 amount) external {
        Term storage t = terms[msg.sender];
        require(now > t.unlockAt);
        uint256 left = t.amount - amount; // want integer-overflow
        require(left >= 1 finney);
        t.amount = left;
        msg.sender.transfer(amount);
    }

    function draw(uint256 amount) external {
        Term storage t = terms[msg.sender];
        require(now > t.unlockAt && amount <= t.amount);
        uint256 left = t.amount - amount;
        require(left >= 1 finney);
        t.amount = left;
        msg.sender.transfer(amount);
    }

    function weigh() external {
        uint256 w = terms[msg.sender].amount;
        terms[msg.sender].weight = uint64(w); // want integer-overflow
    }

    function reweigh() external {
        uint256 w = terms[msg.sender].amount;
        require(w < 2 ** 64);
        terms[msg.sender].weight = uint64(w);
    }
}

contract Turnstiles {
    mapping(address => uint8) public passes;
    uint16 public quota;
    address warden = msg.sender;

    function get(uint8 n) external {
        require(passes[msg.sender] + n <= 10); // want integer-overflow
        passes[msg.sender] = passes[msg.sender] + n; // want integer-overflow
    }

    function obtain(uint8 n) external {
        require(n <= 10 && passes[msg.sender] <= 10 - n);
        passes[msg.sender] += n;
    }

    function widen(uint16 n) external {
        require(msg.sender == warden);
        quota += n; // want integer-overflow note
    }

    function hand(uint8 n) external {
        passes[msg.sender] -= n; // want integer-overflow
    }
}
