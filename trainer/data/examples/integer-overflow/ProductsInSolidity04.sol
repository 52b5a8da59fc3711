// SPDX-License-Identifier: MIT
// Products and powers that nothing checks by itself, as Solidity 0.4 has them.
pragma solidity ^0.4.25;

contract Bullion {
    address owner = msg.sender;
    uint256 public sellPrice = 1;
    mapping(address => uint256) public bars;

    function setPrice(uint256 price) public {
        require(msg.sender == owner);
        sellPrice = price;
    }

    function buy() public payable {
        bars[msg.sender] += msg.value / 1 finney;
    }

    function sell(uint256 count) public {
        require(bars[msg.sender] >= count);
        bars[msg.sender] -= count;
        msg.sender.transfer(count * sellPrice); // want integer-overflow note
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

contract Kingdom {
    using SafeMath for uint256;

    struct Realm {
        uint256 gold;
        uint32 troops;
        uint8 walls;
        uint256 shieldUntil;
    }

    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => Realm) public realms;
    uint256 public bounty;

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

    function buyGold() external payable {
        realms[msg.sender].gold = realms[msg.sender].gold.add(msg.value);
    }

    function recruit(uint32 count) external whenNotPaused {
        Realm storage r = realms[msg.sender];
        uint256 cost = count * 5000; // want integer-overflow
        r.gold = r.gold.sub(cost);
        r.troops += count; // want integer-overflow
    }

    function dismiss(uint32 count) external {
        Realm storage r = realms[msg.sender];
        r.troops -= count; // want integer-overflow
        r.gold = r.gold.add(count);
    }

    function fortify(uint256 level) external {
        realms[msg.sender].gold = realms[msg.sender].gold.sub(level.mul(10));
        realms[msg.sender].walls = uint8(level); // want integer-overflow
    }

    function shield(uint256 span) external {
        uint256 cost = span * 1e15; // want integer-overflow
        require(realms[msg.sender].gold >= cost);
        realms[msg.sender].gold -= cost;
        realms[msg.sender].shieldUntil = now.add(span);
    }

    function tribute(address to, uint256 amount) external {
        realms[msg.sender].gold -= amount; // want integer-overflow
        realms[to].gold = realms[to].gold.add(amount);
    }

    function raiseBounty(uint256 extra) external onlyOwner {
        bounty += extra; // want integer-overflow note
    }
}

contract Duchy {
    using SafeMath for uint256;

    struct Realm {
        uint256 gold;
        uint32 troops;
        uint8 walls;
        uint256 shieldUntil;
    }

    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => Realm) public realms;
    uint256 public bounty;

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

    function buyGold() external payable {
        realms[msg.sender].gold = realms[msg.sender].gold.add(msg.value);
    }

    function recruit(uint32 count) external whenNotPaused {
        Realm storage r = realms[msg.sender];
        uint256 cost = uint256(count).mul(5000);
        r.gold = r.gold.sub(cost);
        require(r.troops + count >= r.troops);
        r.troops += count;
    }

    function dismiss(uint32 count) external {
        Realm storage r = realms[msg.sender];
        require(count <= r.troops);
        r.troops -= count;
        r.gold = r.gold.add(count);
    }

    function fortify(uint256 level) external {
        require(level <= 200);
        realms[msg.sender].gold = realms[msg.sender].gold.sub(level.mul(10));
        realms[msg.sender].walls = uint8(level);
    }

    function shield(uint256 span) external {
        require(span <= 72);
        uint256 cost = span * 1e15;
        require(realms[msg.sender].gold >= cost);
        realms[msg.sender].gold -= cost;
        realms[msg.sender].shieldUntil = now.add(span);
    }

    function tribute(address to, uint256 amount) external {
        assert(realms[msg.sender].gold >= amount);
        realms[msg.sender].gold -= amount;
        realms[to].gold = realms[to].gold.add(amount);
    }

    function raiseBounty(uint256 extra) external onlyOwner {
        bounty = bounty.add(extra);
    }
}

contract WageToken {
    using SafeMath for uint256;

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

    function payCrew(address[] staff, uint256 wage) public whenNotPaused {
        uint256 total = staff.length * wage; // want integer-overflow
        require(wage > 0 && balances[msg.sender] >= total);
        balances[msg.sender] = balances[msg.sender].sub(total);
        for (uint256 i = 0; i < staff.length; i++) {
            balances[staff[i]] = balances[staff[i]].add(wage);
            emit Transfer(msg.sender, staff[i], wage);
        }
    }

    function payTeam(address[] staff, uint256 wage) public whenNotPaused {
        uint256 total = wage.mul(staff.length);
        require(wage > 0 && balances[msg.sender] >= total);
        balances[msg.sender] = balances[msg.sender].sub(total);
        for (uint256 i = 0; i < staff.length; i++) {
            balances[staff[i]] = balances[staff[i]].add(wage);
            emit Transfer(msg.sender, staff[i], wage);
        }
    }

    function payList(address[] staff, uint256[] wages) public whenNotPaused {
        require(staff.length == wages.length);
        uint256 sum;
        for (uint256 i = 0; i < staff.length; i++) {
            sum += wages[i]; // want integer-overflow
            balances[staff[i]] = balances[staff[i]].add(wages[i]);
        }
        balances[msg.sender] = balances[msg.sender].sub(sum);
    }

    function payRoster(address[] staff, uint256[] wages) public whenNotPaused {
        require(staff.length == wages.length);
        uint256 sum;
        for (uint256 i = 0; i < staff.length; i++) {
            sum += wages[i];
            require(sum >= wages[i]);
            balances[staff[i]] = balances[staff[i]].add(wages[i]);
        }
        balances[msg.sender] = balances[msg.sender].sub(sum);
    }

    function payViaAgent(address to, uint256 wage, address agent, uint256 cut) public {
        uint256 gross = wage + cut; // want integer-overflow
        balances[msg.sender] = balances[msg.sender].sub(gross);
        balances[to] = balances[to].add(wage);
        balances[agent] = balances[agent].add(cut);
        emit Transfer(msg.sender, to, wage);
    }

    function payViaBroker(address to, uint256 wage, address agent, uint256 cut) public {
        uint256 gross = wage + cut;
        if (gross < wage) revert();
        balances[msg.sender] = balances[msg.sender].sub(gross);
        balances[to] = balances[to].add(wage);
        balances[agent] = balances[agent].add(cut);
        emit Transfer(msg.sender, to, wage);
    }

    function payWeeks(address to, uint256 wage, uint256 periods) public {
        require(periods > 0);
        uint256 due = wage * periods; // want integer-overflow
        balances[msg.sender] = balances[msg.sender].sub(due);
        for (uint256 i = 0; i < periods; i++) {
            balances[to] = balances[to].add(wage);
        }
    }

    function payMonths(address to, uint256 wage, uint256 periods) public {
        require(periods <= 24 && wage <= 1e24);
        uint256 due = wage * periods;
        balances[msg.sender] = balances[msg.sender].sub(due);
        for (uint256 i = 0; i < periods; i++) {
            balances[to] = balances[to].add(wage);
        }
    }
}

contract Tollbooths {
    address public operator = msg.sender;
    uint256 public tariff = 1 finney;
    uint256 public subsidy;
    bool public closed;
    mapping(address => uint256) public trips;
    event Bought(address who, uint256 n);
    event Used(address who, uint256 n);

    modifier onlyOperator() {
        if (msg.sender != operator) throw;
        _;
    }

    modifier open() {
        require(!closed);
        _;
    }

    function shut(bool v) public onlyOperator {
        closed = v;
    }

    function budget(uint256 months, uint256 each) public onlyOperator {
        subsidy = months * each; // want integer-overflow note
    }

    function buy(uint256 n) public payable open {
        require(msg.value == n * tariff); // want integer-overflow
        trips[msg.sender] = plus(trips[msg.sender], n);
        emit Bought(msg.sender, n);
    }

    function buyFor() public payable open {
        var n = msg.value / tariff;
        trips[msg.sender] = plus(trips[msg.sender], n);
        emit Bought(msg.sender, n);
    }

    function share(address to, uint256 n, uint256 tip) public open {
        require(trips[msg.sender] >= n + tip); // want integer-overflow
        trips[msg.sender] -= n + tip; // want integer-overflow
        trips[to] = plus(trips[to], n);
    }

    function lend(address to, uint256 n, uint256 tip) public open {
        var all = plus(n, tip);
        require(trips[msg.sender] >= all);
        trips[msg.sender] -= all;
        trips[to] = plus(trips[to], n);
    }

    function pass(uint256 n) public open {
        require(trips[msg.sender] > 0);
        trips[msg.sender] -= n; // want integer-overflow
        emit Used(msg.sender, n);
    }

    function plus(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        assert(c >= a);
    }
}
