// SPDX-License-Identifier: MIT
// Sums that nothing checks by itself, as Solidity 0.4 has them.
pragma solidity ^0.4.24;

contract Coupons {
    mapping(address => uint256) public held;
    address issuer = msg.sender;

    function issue(address to, uint256 n) public {
        if (msg.sender != issuer) throw;
        held[to] += n; // want integer-overflow note
    }

    function spread(address[] to, uint256 n) public {
        var sum = to.length * n; // want integer-overflow
        require(held[msg.sender] >= sum);
        held[msg.sender] -= sum;
        for (uint256 i; i < to.length; i++) {
            require(held[to[i]] + n >= n);
            held[to[i]] += n;
        }
    }

    function burn(uint256 n) public {
        require(held[msg.sender] - n >= 0); // want integer-overflow
        held[msg.sender] = held[msg.sender] - n; // want integer-overflow
    }

    function retire(uint256 n) public {
        if (held[msg.sender] < n) throw;
        held[msg.sender] -= n;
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

contract ReserveToken {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;
    uint256 public sellPrice = 1e9;
    mapping(address => uint256) public bonus;
    mapping(address => uint256) public lockedUntil;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed holder, address indexed spender, uint256 value);
    event Sold(address indexed holder, uint256 amount);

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

    function fund() public payable onlyOwner {}

    function sell(uint256 amount) public whenNotPaused {
        require(balances[msg.sender] > 0);
        balances[msg.sender] -= amount; // want integer-overflow
        totalSupply = totalSupply.sub(amount);
        msg.sender.transfer(amount.mul(sellPrice));
        emit Sold(msg.sender, amount);
    }

    function sendWhole(address[] to, uint256 whole) public whenNotPaused {
        uint256 each = whole * 1e18; // want integer-overflow
        uint256 total = each * to.length; // want integer-overflow
        balances[msg.sender] = balances[msg.sender].sub(total);
        for (uint256 i = 0; i < to.length; i++) {
            balances[to[i]] = balances[to[i]].add(each);
        }
    }

    function splitTwo(address a, uint256 x, address b, uint256 y) public {
        require(x + y <= balances[msg.sender]); // want integer-overflow
        balances[msg.sender] = balances[msg.sender].sub(x + y); // want integer-overflow
        balances[a] = balances[a].add(x);
        balances[b] = balances[b].add(y);
    }

    function raiseApproval(address spender, uint256 by) public {
        allowed[msg.sender][spender] += by; // want integer-overflow note
    }

    function relock(uint256 span) public {
        uint256 until = now + span; // want integer-overflow note
        lockedUntil[msg.sender] = until;
    }

    function takeBonus(uint256 amount) public {
        bonus[msg.sender] -= amount; // want integer-overflow
        msg.sender.transfer(amount);
    }

    function addBonus(address to, uint256 amount) public onlyOwner {
        bonus[to] += amount; // want integer-overflow note
    }

    function scalePrice(uint256 factor) public onlyOwner {
        sellPrice = sellPrice * factor; // want integer-overflow note
    }
}

contract BackedToken {
    using SafeMath for uint256;

    address public owner = msg.sender;
    bool public paused;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;
    uint256 public sellPrice = 1e9;
    mapping(address => uint256) public bonus;
    mapping(address => uint256) public lockedUntil;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed holder, address indexed spender, uint256 value);
    event Sold(address indexed holder, uint256 amount);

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

    function fund() public payable onlyOwner {}

    function sell(uint256 amount) public whenNotPaused {
        require(balances[msg.sender] >= amount);
        balances[msg.sender] -= amount;
        totalSupply = totalSupply.sub(amount);
        msg.sender.transfer(amount.mul(sellPrice));
        emit Sold(msg.sender, amount);
    }

    function sendWhole(address[] to, uint256 whole) public whenNotPaused {
        uint256 each = whole.mul(1e18);
        uint256 total = each.mul(to.length);
        balances[msg.sender] = balances[msg.sender].sub(total);
        for (uint256 i = 0; i < to.length; i++) {
            balances[to[i]] = balances[to[i]].add(each);
        }
    }

    function splitTwo(address a, uint256 x, address b, uint256 y) public {
        require(x <= balances[msg.sender] && y <= balances[msg.sender] - x);
        require(x + y <= balances[msg.sender]);
        balances[msg.sender] = balances[msg.sender].sub(x + y);
        balances[a] = balances[a].add(x);
        balances[b] = balances[b].add(y);
    }

    function raiseApproval(address spender, uint256 by) public {
        allowed[msg.sender][spender] = allowed[msg.sender][spender].add(by);
    }

    function relock(uint256 span) public {
        require(span < 3650 days);
        uint256 until = now + span;
        lockedUntil[msg.sender] = until;
    }

    function takeBonus(uint256 amount) public {
        if (amount > bonus[msg.sender]) amount = bonus[msg.sender];
        bonus[msg.sender] -= amount;
        msg.sender.transfer(amount);
    }

    function addBonus(address to, uint256 amount) public onlyOwner {
        bonus[to] = bonus[to].add(amount);
    }

    function scalePrice(uint256 factor) public onlyOwner {
        sellPrice = sellPrice.mul(factor);
    }
}

contract Scrip {
    address public owner = msg.sender;
    uint256 public supply;
    uint256 public cap = 1e26;
    mapping(address => uint256) public balances;
    mapping(address => bool) public minters;

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    function setMinter(address who) public onlyOwner {
        minters[who] = true;
    }

    function mint(address to, uint256 amount) public onlyOwner {
        supply += amount; // want integer-overflow note
        balances[to] += amount; // want integer-overflow note
    }

    function issue(address to, uint256 amount) public {
        require(minters[msg.sender]);
        require(supply + amount <= cap); // want integer-overflow note
        supply += amount; // want integer-overflow note
        balances[to] += amount; // want integer-overflow note
    }

    function seize(address from, uint256 amount) public onlyOwner {
        balances[from] -= amount; // want integer-overflow note
    }

    function grant(address to, uint256 whole) public {
        if (msg.sender != owner) revert();
        balances[to] = whole * 10 ** 18; // want integer-overflow note
    }

    function raiseCap(uint256 extra) public onlyOwner {
        require(cap + extra >= cap);
        cap += extra;
    }

    function reclaim(address from, uint256 amount) public onlyOwner {
        require(amount <= balances[from]);
        balances[from] -= amount;
    }
}

contract HarbourCoin {
    address public owner = msg.sender;
    bool public paused;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;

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

    function issue(address to, uint256 amount) public onlyOwner {
        balances[to] += amount; // want integer-overflow note
        totalSupply += amount; // want integer-overflow note
        emit Transfer(address(0), to, amount);
    }

    function clawBack(address from, uint256 amount) public onlyOwner {
        balances[from] -= amount; // want integer-overflow note
        totalSupply -= amount; // want integer-overflow note
        emit Transfer(from, address(0), amount);
    }

    function grantWhole(address spender, uint256 whole) public onlyOwner {
        allowed[owner][spender] = whole * 10 ** 18; // want integer-overflow note
    }
}
