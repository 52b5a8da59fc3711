// SPDX-License-Identifier: MIT
// Subtractions that nothing checks by itself.
pragma solidity ^0.8.24;

abstract contract Book {
    struct Data {
        mapping(address => uint256) units;
    }
    bytes32 private constant AT = keccak256("book.data");

    function _data() internal pure returns (Data storage $) {
        bytes32 at = AT;
        assembly {
            $.slot := at
        }
    }

    function _before(address who, uint256 n) internal view virtual;

    function _retire(address who, uint256 n) internal {
        _before(who, n);
        unchecked {
            _data().units[who] -= n;
        }
    }

    function acquire() external payable {
        _data().units[msg.sender] += msg.value;
    }
}

contract CarbonBook is Book {
    function retire(uint256 n) external {
        _retire(msg.sender, n);
    }

    function _before(address who, uint256 n) internal view override {
        require(_data().units[who] >= n);
    }
}

contract WaterBook is Book {
    function retire(uint256 n) external {
        _retire(msg.sender, n); // want integer-overflow
    }

    function _before(address who, uint256 n) internal view override {
        require(_data().units[who] > 0 && n > 0);
    }
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "owner");
        _;
    }
}

contract Scrips is Owned {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    event Transfer(address indexed from, address indexed to, uint256 value);

    function mint(address to, uint256 n) external onlyOwner {
        totalSupply += n;
        unchecked {
            balanceOf[to] += n;
        }
        emit Transfer(address(0), to, n);
    }

    function approve(address who, uint256 n) external returns (bool) {
        allowance[msg.sender][who] = n;
        return true;
    }

    function transferFrom(address from, address to, uint256 n) external returns (bool) {
        unchecked {
            allowance[from][msg.sender] -= n; // want integer-overflow
        }
        _move(from, to, n);
        return true;
    }

    function lower(address who, uint256 n) external {
        require(allowance[msg.sender][who] >= n);
        unchecked {
            allowance[msg.sender][who] -= n;
        }
    }

    function pull(address from, uint256 n) external {
        require(allowance[msg.sender][from] >= n);
        unchecked {
            allowance[from][msg.sender] -= n; // want integer-overflow
        }
        _move(from, msg.sender, n);
    }

    function _move(address from, address to, uint256 n) private {
        balanceOf[from] -= n;
        unchecked {
            balanceOf[to] += n;
        }
        emit Transfer(from, to, n);
    }
}

contract ShareLedger {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    uint256 public totalSupply = 1e27;
    mapping(address => uint256) public balances;
    mapping(address => mapping(address => uint256)) public allowed;
    mapping(address => uint256) public queued;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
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

    constructor() {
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

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function approve(address spender, uint256 value) public returns (bool) {
        allowed[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external whenNotPaused returns (bool) {
        uint256 have = balances[msg.sender];
        require(have != 0, "balance");
        unchecked {
            balances[msg.sender] = have - value; // want integer-overflow
        }
        balances[to] += value;
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        uint256 room = allowed[from][msg.sender];
        if (room != type(uint256).max) {
            unchecked {
                allowed[from][msg.sender] = room - value; // want integer-overflow
            }
        }
        balances[from] -= value;
        balances[to] += value;
        return true;
    }

    function spray(address[] calldata to, uint256[] calldata values) external {
        uint256 sum;
        for (uint256 i; i < to.length; ) {
            balances[to[i]] += values[i];
            unchecked {
                sum += values[i]; // want integer-overflow
                ++i;
            }
        }
        balances[msg.sender] -= sum;
    }

    function unqueue(uint256 value) external {
        unchecked {
            queued[msg.sender] -= value; // want integer-overflow
        }
        balances[msg.sender] += value;
    }

    function queue(uint256 value) external {
        balances[msg.sender] -= value;
        queued[msg.sender] += value;
    }

    function mint(address to, uint256 value) external onlyOwner {
        unchecked {
            totalSupply += value; // want integer-overflow note
            balances[to] += value; // want integer-overflow note
        }
        emit Transfer(address(0), to, value);
    }
}

contract Escrow {
    struct Deal {
        uint256 funded;
        uint256 drawn;
        address payee;
    }
    mapping(address => uint256) public held;
    mapping(uint256 => Deal) public deals;
    mapping(address => mapping(address => uint256)) public limit;
    error Short();

    modifier covers(address who, uint256 amount) {
        if (held[who] < amount) revert Short();
        _;
    }

    function put() external payable {
        held[msg.sender] += msg.value;
    }

    function take(uint256 amount) external covers(msg.sender, amount) {
        _debit(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }

    function takeFor(address who, uint256 amount) external covers(who, amount) {
        _debit(msg.sender, amount); // want integer-overflow
        payable(who).transfer(amount);
    }

    function giveUp(uint256 amount) external {
        _need(msg.sender, amount);
        _debit(msg.sender, amount);
    }

    function forfeit(uint256 amount) external {
        _has(msg.sender, amount);
        _debit(msg.sender, amount); // want integer-overflow
    }

    function waive(uint256 amount) external {
        if (!_has(msg.sender, amount)) return;
        _debit(msg.sender, amount);
    }

    function move(address to, uint256 amount, bool strict) external {
        if (strict) _need(msg.sender, amount);
        _debit(msg.sender, amount); // want integer-overflow
        held[to] += amount;
    }

    function express(uint256 amount) external {
        _need(msg.sender, amount);
        uint256 gross = amount + amount / 50;
        _debit(msg.sender, gross); // want integer-overflow
        payable(msg.sender).transfer(amount);
    }

    function priority(uint256 amount) external {
        uint256 gross = amount + amount / 50;
        _need(msg.sender, gross);
        _debit(msg.sender, gross);
        payable(msg.sender).transfer(amount);
    }

    function each(address[] calldata to, uint256 amount) external {
        require(held[msg.sender] >= amount);
        for (uint256 i; i < to.length; ++i) {
            unchecked {
                held[msg.sender] -= amount; // want integer-overflow
            }
            held[to[i]] += amount;
        }
    }

    function every(address[] calldata to, uint256 amount) external {
        for (uint256 i; i < to.length; ++i) {
            require(held[msg.sender] >= amount);
            unchecked {
                held[msg.sender] -= amount;
            }
            held[to[i]] += amount;
        }
    }

    function spend(address from, uint256 amount) external {
        uint256 left = limit[from][msg.sender];
        if (left != type(uint256).max) {
            if (left < amount) revert Short();
            unchecked {
                limit[from][msg.sender] = left - amount;
            }
        }
        held[from] -= amount;
        held[msg.sender] += amount;
    }

    function charge(address from, uint256 amount) external {
        uint256 left = limit[from][msg.sender];
        if (left != type(uint256).max) {
            unchecked {
                limit[from][msg.sender] = left - amount; // want integer-overflow
            }
        }
        held[from] -= amount;
        held[msg.sender] += amount;
    }

    function draw(uint256 id, uint256 amount) external {
        Deal storage d = deals[id];
        require(msg.sender == d.payee);
        unchecked {
            require(d.drawn + amount <= d.funded); // want integer-overflow
            d.drawn += amount; // want integer-overflow
        }
        held[msg.sender] += amount;
    }

    function tap(uint256 id, uint256 amount) external {
        Deal storage d = deals[id];
        require(msg.sender == d.payee);
        require(d.drawn + amount <= d.funded);
        unchecked {
            d.drawn += amount;
        }
        held[msg.sender] += amount;
    }

    function open(uint256 id, address payee) external payable {
        require(deals[id].payee == address(0));
        deals[id] = Deal(msg.value, 0, payee);
    }

    function trim(uint256 amount) external {
        uint256 before = held[msg.sender];
        unchecked {
            uint256 rest = before - amount;
            if (rest > before) revert Short();
            held[msg.sender] = rest;
        }
    }

    function shave(uint256 amount) external {
        unchecked {
            uint256 rest = held[msg.sender] - amount; // want integer-overflow
            if (rest < 1 ether) revert Short();
            held[msg.sender] = rest;
        }
    }

    function either(uint256 amount) external {
        require(held[msg.sender] >= amount || amount < 1 gwei);
        unchecked {
            held[msg.sender] -= amount; // want integer-overflow
        }
    }

    function _has(address who, uint256 amount) private view returns (bool) {
        return held[who] >= amount;
    }

    function _need(address who, uint256 amount) private view {
        require(_has(who, amount), "short");
    }

    function _debit(address who, uint256 amount) private {
        unchecked {
            held[who] -= amount;
        }
    }
}
