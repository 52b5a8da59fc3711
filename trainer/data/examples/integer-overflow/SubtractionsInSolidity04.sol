// SPDX-License-Identifier: MIT
// Subtractions that nothing checks by itself, as Solidity 0.4 has them.
pragma solidity ^0.4.24;

contract Floats {
    mapping(address => uint256) public till;

    function open() public payable {
        require(till[msg.sender] == 0);
        till[msg.sender] = msg.value;
    }

    function lift(uint256 n) public {
        uint256 rest = till[msg.sender] - n; // want integer-overflow
        require(rest >= 0);
        till[msg.sender] = rest;
        msg.sender.transfer(n);
    }

    function skim(uint256 n) public {
        uint256 rest = till[msg.sender] - n;
        require(rest <= till[msg.sender]);
        till[msg.sender] = rest;
        msg.sender.transfer(n);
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

contract CouponToken {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;
    mapping(address => bool) public frozen;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed holder, address indexed spender, uint256 value);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor() public {
        balances[msg.sender] = totalSupply;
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

    function approve(address spender, uint256 value) public returns (bool) {
        allowed[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function freeze(address who, bool state) public onlyOwner {
        frozen[who] = state;
    }

    function transfer(address to, uint256 value) public whenNotPaused returns (bool) {
        require(!frozen[msg.sender]);
        require(balances[msg.sender] - value >= 0); // want integer-overflow
        balances[msg.sender] -= value; // want integer-overflow
        balances[to] = balances[to].add(value);
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) public whenNotPaused returns (bool) {
        if (balances[from] < value || allowed[from][msg.sender] > value) return false;
        balances[from] -= value;
        allowed[from][msg.sender] -= value; // want integer-overflow
        balances[to] = balances[to].add(value);
        emit Transfer(from, to, value);
        return true;
    }

    function burnFrom(address from, uint256 value) public {
        require(balances[from] >= value);
        require(allowed[msg.sender][from] >= value);
        allowed[from][msg.sender] -= value; // want integer-overflow
        balances[from] = balances[from].sub(value);
        totalSupply = totalSupply.sub(value);
    }

    function lowerApproval(address spender, uint256 by) public {
        uint256 current = allowed[msg.sender][spender];
        allowed[msg.sender][spender] = current - by; // want integer-overflow
    }
}

contract RebateToken {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;
    mapping(address => bool) public frozen;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed holder, address indexed spender, uint256 value);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor() public {
        balances[msg.sender] = totalSupply;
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

    function approve(address spender, uint256 value) public returns (bool) {
        allowed[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function freeze(address who, bool state) public onlyOwner {
        frozen[who] = state;
    }

    function transfer(address to, uint256 value) public whenNotPaused returns (bool) {
        require(!frozen[msg.sender]);
        require(balances[msg.sender] >= value);
        balances[msg.sender] -= value;
        balances[to] = balances[to].add(value);
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) public whenNotPaused returns (bool) {
        if (balances[from] < value || allowed[from][msg.sender] < value) return false;
        balances[from] -= value;
        allowed[from][msg.sender] -= value;
        balances[to] = balances[to].add(value);
        emit Transfer(from, to, value);
        return true;
    }

    function burnFrom(address from, uint256 value) public {
        require(balances[from] >= value);
        require(allowed[from][msg.sender] >= value);
        allowed[from][msg.sender] -= value;
        balances[from] = balances[from].sub(value);
        totalSupply = totalSupply.sub(value);
    }

    function lowerApproval(address spender, uint256 by) public {
        uint256 current = allowed[msg.sender][spender];
        if (by > current) by = current;
        allowed[msg.sender][spender] = current - by;
    }
}

contract LotSale {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public lotPrice = 2 ether;
    uint256 public reserved;
    uint256 public closesAt;
    mapping(address => uint256) public lots;
    mapping(address => uint256) public paid;
    mapping(address => uint256) public allocation;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Bought(address indexed buyer, uint256 count);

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

    function setPrice(uint256 price) external onlyOwner {
        lotPrice = price;
    }

    function buy(uint256 count) external payable whenNotPaused {
        uint256 cost = count * lotPrice; // want integer-overflow
        require(msg.value == cost);
        lots[msg.sender] = lots[msg.sender].add(count);
        paid[msg.sender] = paid[msg.sender].add(msg.value);
        emit Bought(msg.sender, count);
    }

    function purchase(uint256 count) external payable whenNotPaused {
        uint256 cost = count * lotPrice;
        require(count == 0 || cost / count == lotPrice);
        require(msg.value == cost);
        lots[msg.sender] = lots[msg.sender].add(count);
        paid[msg.sender] = paid[msg.sender].add(msg.value);
        emit Bought(msg.sender, count);
    }

    function giveBack(uint256 count) external {
        require(lots[msg.sender] > 0);
        lots[msg.sender] -= count; // want integer-overflow
        msg.sender.transfer(count.mul(lotPrice));
    }

    function handBack(uint256 count) external {
        require(lots[msg.sender] >= count);
        lots[msg.sender] -= count;
        msg.sender.transfer(count.mul(lotPrice));
    }

    function refund(uint256 amount) external {
        require(amount <= address(this).balance);
        paid[msg.sender] = paid[msg.sender] - amount; // want integer-overflow
        lots[msg.sender] = 0;
        msg.sender.transfer(amount);
    }

    function reclaim(uint256 amount) external {
        require(amount <= paid[msg.sender]);
        paid[msg.sender] = paid[msg.sender] - amount;
        lots[msg.sender] = 0;
        msg.sender.transfer(amount);
    }

    function reserve(address partner, uint256 count) external onlyOwner {
        reserved += count; // want integer-overflow note
        allocation[partner] = allocation[partner].add(count);
    }

    function setAside(address partner, uint256 count) external onlyOwner {
        require(reserved + count >= reserved);
        reserved += count;
        allocation[partner] = allocation[partner].add(count);
    }

    function extend(uint256 extraDays) external onlyOwner {
        closesAt = now + extraDays * 1 days; // want integer-overflow note
    }

    function prolong(uint256 extraDays) external onlyOwner {
        require(extraDays <= 30);
        closesAt = now + extraDays * 1 days;
    }

    function release(uint256 count) external onlyOwner {
        reserved -= count; // want integer-overflow note
    }

    function unreserve(uint256 count) external onlyOwner {
        require(count <= reserved);
        reserved -= count;
    }
}

contract Chip {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor() public {
        balanceOf[msg.sender] = 1e27;
    }

    function transfer(address to, uint256 value) public {
        require(balanceOf[msg.sender] - value >= 0); // want integer-overflow
        balanceOf[msg.sender] -= value; // want integer-overflow
        _credit(to, value);
    }

    function transferFrom(address from, address to, uint256 value) public {
        require(balanceOf[from] >= value);
        allowance[from][msg.sender] -= value; // want integer-overflow
        balanceOf[from] -= value;
        _credit(to, value);
    }

    function pull(address from, uint256 value) public {
        require(balanceOf[msg.sender] >= value && allowance[from][msg.sender] >= value);
        allowance[from][msg.sender] -= value;
        balanceOf[from] -= value; // want integer-overflow
        _credit(msg.sender, value);
    }

    function spread(address[] to, uint256 value) public {
        require(to.length <= 50 && value > 0);
        uint256 sum = to.length * value; // want integer-overflow
        require(balanceOf[msg.sender] >= sum);
        balanceOf[msg.sender] -= sum;
        for (uint256 i = 0; i < to.length; i++) _credit(to[i], value);
    }

    function scatter(address[] to, uint256[] values) public {
        uint256 sum;
        for (uint256 i = 0; i < to.length; i++) {
            sum += values[i]; // want integer-overflow
            _credit(to[i], values[i]);
        }
        require(balanceOf[msg.sender] >= sum);
        balanceOf[msg.sender] -= sum;
    }

    function tip(address to, uint256 value, address agent, uint256 fee) public {
        uint256 cost = value + fee; // want integer-overflow
        require(balanceOf[msg.sender] >= cost);
        balanceOf[msg.sender] -= cost;
        _credit(to, value);
        _credit(agent, fee);
    }

    function pay(address to, uint256 value, address agent, uint256 fee) public {
        uint256 cost = value + fee;
        require(cost >= value && balanceOf[msg.sender] >= cost);
        balanceOf[msg.sender] -= cost;
        _credit(to, value);
        _credit(agent, fee);
    }

    function burn(uint256 value) public {
        require(balanceOf[msg.sender] <= value);
        balanceOf[msg.sender] -= value; // want integer-overflow
    }

    function _credit(address to, uint256 value) private {
        uint256 next = balanceOf[to] + value;
        assert(next >= value);
        balanceOf[to] = next;
    }
}

contract Coin {
    uint256 public constant totalSupply = 1e27;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor() public {
        balanceOf[msg.sender] = totalSupply;
    }

    function transfer(address to, uint256 value) public returns (bool) {
        require(balanceOf[msg.sender] >= value);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        return true;
    }

    function transferFrom(address from, address to, uint256 value) public returns (bool) {
        if (balanceOf[from] >= value && allowance[from][msg.sender] >= value) {
            balanceOf[from] -= value;
            allowance[from][msg.sender] -= value;
            balanceOf[to] += value;
            return true;
        }
        return false;
    }

    function send(address to, uint256 value) public {
        if (balanceOf[msg.sender] < value) throw;
        if (balanceOf[to] + value < balanceOf[to]) throw;
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
    }

    function spread(address[] to, uint256 value) public {
        require(to.length <= 50 && value <= totalSupply);
        uint256 sum = to.length * value;
        require(balanceOf[msg.sender] >= sum);
        balanceOf[msg.sender] -= sum;
        for (uint256 i = 0; i < to.length; i++) balanceOf[to[i]] += value;
    }

    function scatter(address[] to, uint256[] values) public {
        for (uint256 i = 0; i < to.length; i++) {
            require(values[i] <= balanceOf[msg.sender]);
            balanceOf[msg.sender] -= values[i];
            balanceOf[to[i]] += values[i];
        }
    }
}
