// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.6 has them.
pragma solidity ^0.6.12;

library Calc {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) {
        require((c = a + b) >= a, "add");
    }

    function sub(uint256 a, uint256 b) internal pure returns (uint256) {
        require(b <= a, "sub");
        return a - b;
    }

    function mul(uint256 a, uint256 b) internal pure returns (uint256 c) {
        if (a == 0) return 0;
        c = a * b;
        require(c / a == b, "mul");
    }

    function minus(uint256 a, uint256 b) internal pure returns (uint256) {
        return a - b;
    }

    function min(uint256 a, uint256 b) internal pure returns (uint256) {
        return a < b ? a : b;
    }

    function max(uint256 a, uint256 b) internal pure returns (uint256) {
        return a > b ? a : b;
    }
}

contract Pool {
    using Calc for uint256;
    mapping(address => uint256) public stake;
    mapping(address => uint256) public quota;
    uint256 public fee = 1e15;

    function deposit() external payable {
        stake[msg.sender] = stake[msg.sender].add(msg.value);
    }

    function withdraw(uint256 amount) external {
        stake[msg.sender] = stake[msg.sender].sub(amount);
        msg.sender.transfer(amount);
    }

    function redeem(uint256 amount) external {
        stake[msg.sender] = stake[msg.sender].minus(amount); // want integer-overflow
        msg.sender.transfer(amount);
    }

    function release(uint256 amount) external {
        amount = amount.min(stake[msg.sender]);
        stake[msg.sender] = stake[msg.sender].minus(amount);
        msg.sender.transfer(amount);
    }

    function drain(uint256 amount) external {
        amount = amount.max(stake[msg.sender]);
        stake[msg.sender] -= amount; // want integer-overflow
        msg.sender.transfer(amount);
    }

    function cash(uint256 amount) external {
        stake[msg.sender] = stake[msg.sender].sub(amount + fee); // want integer-overflow
        msg.sender.transfer(amount);
    }

    function collect(uint256 amount) external {
        stake[msg.sender] = stake[msg.sender].sub(amount.add(fee));
        msg.sender.transfer(amount);
    }

    function rent(uint256 slots, uint256 term) external {
        stake[msg.sender] = stake[msg.sender].sub((slots * term).mul(fee)); // want integer-overflow
        quota[msg.sender] = slots;
    }

    function lease(uint256 slots) external {
        stake[msg.sender] = stake[msg.sender].sub(slots.mul(fee));
        quota[msg.sender] = slots;
    }

    function payOut(uint256 amount) external {
        stake[msg.sender] = stake[msg.sender].sub(amount);
        uint256 cut = amount / 100;
        msg.sender.transfer(amount - cut);
    }
}

library OtherCalc {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        require(c >= a, "add");
    }

    function mul(uint256 a, uint256 b) internal pure returns (uint256 c) {
        if (a == 0) return 0;
        c = a * b;
        require(c / a == b, "mul");
    }
}

contract Presales {
    using OtherCalc for uint256;
    uint256 public constant PRICE = 1e15;
    address public admin = msg.sender;
    bool public paused;
    uint256 public closes;
    mapping(address => uint256) public units;
    mapping(address => uint256) public unlocks;
    event Bought(address indexed who, uint256 n);

    modifier live() {
        require(!paused && now < closes, "closed");
        _;
    }

    function schedule(uint256 daysOpen, bool stop) external {
        require(msg.sender == admin, "admin");
        closes = now + daysOpen * 1 days; // want integer-overflow note
        paused = stop;
    }

    function buy(uint256 n, address friend) external payable live {
        require(msg.value == n.mul(PRICE), "price");
        _book(n, friend);
    }

    function buyWithTip(uint256 n, uint256 tip, address friend) external payable live {
        require(msg.value == n.mul(PRICE) + tip, "price"); // want integer-overflow
        _book(n, friend);
    }

    function buyBulk(uint256 n, address friend) external payable live {
        require(n >= 100, "small");
        require(msg.value >= n * PRICE, "price"); // want integer-overflow
        _book(n, friend);
    }

    function buyFew(uint256 n, address friend) external payable live {
        require(n <= 100, "large");
        require(msg.value >= n * PRICE, "price");
        _book(n, friend);
    }

    function prolong(uint256 more) external {
        unlocks[msg.sender] += more; // want integer-overflow
    }

    function _book(uint256 n, address friend) private {
        units[msg.sender] = units[msg.sender].add(n);
        units[friend] = units[friend].add(n / 50);
        unlocks[msg.sender] = now.add(30 days);
        emit Bought(msg.sender, n);
    }
}

contract Sprinkles {
    mapping(address => uint256) public held;
    mapping(address => mapping(uint256 => uint256)) public jars;
    function buy() external payable { held[msg.sender] += msg.value; }

    function split(uint256[] calldata parts) external {
        uint256 sum;
        for (uint256 i; i < parts.length; i++) {
            sum += parts[i]; // want integer-overflow
            jars[msg.sender][i] = parts[i];
        }
        require(held[msg.sender] >= sum);
        held[msg.sender] -= sum;
    }

    function share(uint256[] calldata parts) external {
        uint256 sum;
        for (uint256 i; i < parts.length; i++) {
            sum += parts[i];
            require(sum >= parts[i]);
            jars[msg.sender][i] = parts[i];
        }
        require(held[msg.sender] >= sum);
        held[msg.sender] -= sum;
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

contract Plans {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => uint256) public credit;
    mapping(address => uint256) public seats;
    mapping(address => uint256) public expiry;
    uint256 public constant SEAT = 1e16;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);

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

    function load() external payable {
        credit[msg.sender] = credit[msg.sender].add(msg.value);
    }

    function addSeats(uint256 count) external whenNotPaused {
        credit[msg.sender] = credit[msg.sender].sub(count * SEAT); // want integer-overflow
        seats[msg.sender] = seats[msg.sender].add(count);
    }

    function buySeats(uint256 count) external whenNotPaused {
        require(count <= 10000, "many");
        credit[msg.sender] = credit[msg.sender].sub(count * SEAT);
        seats[msg.sender] = seats[msg.sender].add(count);
    }

    function dropSeats(uint256 count) external {
        seats[msg.sender] -= count; // want integer-overflow
        credit[msg.sender] = credit[msg.sender].add(count.mul(SEAT) / 2);
    }

    function sellSeats(uint256 count) external {
        require(seats[msg.sender] >= count, "seats");
        seats[msg.sender] -= count;
        credit[msg.sender] = credit[msg.sender].add(count.mul(SEAT) / 2);
    }

    function useSeat(address member) external {
        seats[msg.sender] = seats[msg.sender] - 1; // want integer-overflow
        expiry[member] = now.add(30 days);
    }

    function assignSeat(address member) external {
        require(seats[msg.sender] > 0, "seats");
        seats[msg.sender] = seats[msg.sender] - 1;
        expiry[member] = now.add(30 days);
    }

    function cancel() external {
        uint256 unused = expiry[msg.sender] - now; // want integer-overflow
        expiry[msg.sender] = 0;
        credit[msg.sender] = credit[msg.sender].add(unused / 1 days);
    }

    function terminate() external {
        if (now >= expiry[msg.sender]) return;
        uint256 unused = expiry[msg.sender] - now;
        expiry[msg.sender] = 0;
        credit[msg.sender] = credit[msg.sender].add(unused / 1 days);
    }

    function tip(uint256 amount) external {
        credit[msg.sender] -= amount; // want integer-overflow
        payable(treasury).transfer(amount);
    }

    function donate(uint256 amount) external {
        if (credit[msg.sender] < amount) {
            revert("credit");
        }
        credit[msg.sender] -= amount;
        payable(treasury).transfer(amount);
    }

    function comp(address who, uint256 span) external onlyOwner {
        expiry[who] += span; // want integer-overflow note
    }

    function award(address who, uint256 span) external onlyOwner {
        expiry[who] = expiry[who].add(span);
    }
}
