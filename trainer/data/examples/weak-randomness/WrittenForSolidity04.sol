// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.4 has them.
pragma solidity ^0.4.24;

contract TableGames {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    uint256 nonce;
    uint256 public jackpot;
    mapping(bytes32 => uint256) public receipts;
    mapping(address => uint256) public perDay;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Played(address player, uint256 result);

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

    function fund() public payable onlyOwner {}

    function roll(uint256 sides) internal returns (uint256) {
        nonce++;
        return uint256(keccak256(abi.encodePacked(now, msg.sender, nonce))) % sides;
    }

    function dice(uint256 under) public payable whenNotPaused {
        require(under > 1 && under < 96 && msg.value <= 1 ether);
        uint256 result = roll(100); // want weak-randomness
        if (result < under) msg.sender.transfer(msg.value * 98 / under);
        emit Played(msg.sender, result);
    }

    function flip(bool heads) public payable whenNotPaused {
        require(msg.value == 0.1 ether);
        bool side = uint256(blockhash(block.number - 1)) / (2 ** 255) == 1; // want weak-randomness
        if (side == heads) msg.sender.transfer(0.19 ether);
    }

    function wheel(uint8 pocket) public payable {
        require(msg.value == 0.01 ether);
        if (uint8(uint256(keccak256(abi.encodePacked(block.difficulty, block.coinbase))) % 37) == pocket) { // want weak-randomness
            msg.sender.transfer(msg.value * 36);
        }
    }

    function tick() public payable {
        require(msg.value == 0.05 ether);
        jackpot += msg.value;
        if (now % 15 == 0) { // want weak-randomness
            uint256 prize = jackpot;
            jackpot = 0;
            msg.sender.transfer(prize);
        }
    }

    function receipt() public payable returns (bytes32 id) {
        id = keccak256(abi.encodePacked(now, msg.sender, nonce++));
        receipts[id] = msg.value;
    }

    function checkIn() public {
        require(now % 1 days < 12 hours);
        perDay[msg.sender] = now / 1 days;
    }

    function cashReceipt(bytes32 id) public onlyOwner {
        uint256 amount = receipts[id];
        delete receipts[id];
        treasury.transfer(amount);
    }
}

contract Coins {
    mapping(uint256 => uint256) public takings;

    constructor() public payable {}

    function toss(bool heads) public payable {
        require(msg.value == 1 ether);

        if ((block.number % 2 == 0) == heads) { // want weak-randomness
            msg.sender.transfer(2 ether);
        }
    }

    function donate() public payable {
        takings[block.number / 7200] += msg.value;
    }

    function blocksLeft() public view returns (uint256) {
        return 7200 - block.number % 7200;
    }
}

contract Dreidels {
    mapping(address => uint256) public due;

    function spin() public payable {
        if (msg.value != 1 ether) throw;
        var face = uint256(sha3(now, msg.sender)) % 4; // want weak-randomness
        if (face == 0) msg.sender.transfer(3 ether);
    }

    function flip(bool side) public payable {
        require(msg.value == 1 ether);
        if ((uint256(block.blockhash(block.number - 1)) % 2 == 0) == side) msg.sender.transfer(2 ether); // want weak-randomness
    }

    function book() public {
        due[msg.sender] = now - now % 1 days + 1 days;
    }
}

contract Parlour {
    uint private salt = block.timestamp;
    uint public pot;
    address[] public punters;
    mapping(bytes32 => address) public deeds;
    mapping(address => uint) public payday;
    mapping(address => uint) public dna;
    uint public tracker;

    function random(uint max) private view returns (uint) {
        uint x = (salt * 100) / block.number;
        return (uint(block.blockhash(block.number - 1 - (salt % 5))) / x) % max; // want weak-randomness
    }

    function play(uint pick) public payable {
        if (random(10) == pick) msg.sender.transfer(msg.value * 9);
    }

    function even() public payable {
        require(msg.value == 1 ether);
        if (now % 2 == 0) { // want weak-randomness
            msg.sender.transfer(1.9 ether);
        }
    }

    function join() public payable {
        require(msg.value == 1 ether);
        punters.push(msg.sender);
        if (punters.length == 5) {
            punters[uint(sha3(block.difficulty, block.gaslimit, now)) % 5].transfer(5 ether); // want weak-randomness
            punters.length = 0;
        }
    }

    function buy() public payable {
        pot += msg.value / 100;
        tracker++;
        if (airdrop()) {
            msg.sender.transfer(pot);
            pot = 0;
            tracker = 0;
        }
    }

    function airdrop() private view returns (bool) {
        uint s = uint(keccak256(abi.encodePacked(now + block.difficulty + uint(keccak256(abi.encodePacked(block.coinbase))) / now)));
        return s - (s / 1000) * 1000 < tracker; // want weak-randomness
    }

    function breed() public payable {
        require(msg.value == 0.1 ether);
        dna[msg.sender] = uint(keccak256(msg.sender, now)) % 10 ** 16; // want weak-randomness
    }

    function cash() public {
        require(dna[msg.sender] > 99e14);
        dna[msg.sender] = 0;
        msg.sender.transfer(5 ether);
    }

    function notarise(string text) public returns (bytes32 key) {
        key = sha3(text, msg.sender, now);
        deeds[key] = msg.sender;
    }

    function enrol() public {
        payday[msg.sender] = now - (now % 1 days) + 30 days;
    }

    function isWeekend() public constant returns (bool) {
        return (now / 86400 + 3) % 7 >= 5;
    }
}

contract TenSeats {
    address public owner = msg.sender;
    bool public paused;
    address[] public players;
    mapping(address => uint256) public prizes;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Winner(address who, uint256 amount);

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

    function join() public payable whenNotPaused {
        require(msg.value == 0.1 ether && players.length < 10);
        players.push(msg.sender);
    }

    function finish() public {
        require(players.length == 10);
        uint256 first = uint256(keccak256(block.blockhash(block.number - 1), now)) % 10; // want weak-randomness
        prizes[players[first]] += 0.9 ether;
        emit Winner(players[first], 0.9 ether);
        delete players;
    }

    function sideBet() public payable {
        require(msg.value == 0.01 ether);
        if ((msg.gas + uint256(block.coinbase)) % 10 == 3) prizes[msg.sender] += 0.09 ether; // want weak-randomness
    }

    function collect() public {
        uint256 amount = prizes[msg.sender];
        prizes[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}

contract TenChairs {
    address public owner = msg.sender;
    bool public paused;
    address[] public players;
    mapping(address => uint256) public prizes;
    address public oracle = msg.sender;
    uint256 public roundId;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Winner(address who, uint256 amount);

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

    function join() public payable whenNotPaused {
        require(msg.value == 0.1 ether && players.length < 10);
        players.push(msg.sender);
        if (players.length == 1) roundId = uint256(keccak256(now, msg.sender));
    }

    function finish(uint256 word) public {
        require(players.length == 10 && msg.sender == oracle);
        uint256 first = word % 10;
        prizes[players[first]] += 0.9 ether;
        emit Winner(players[first], 0.9 ether);
        delete players;
    }

    function sideBet(address player, uint256 word) public payable {
        require(msg.value == 0.01 ether && msg.sender == oracle);
        if (word % 10 == 3) prizes[player] += 0.09 ether;
    }

    function collect() public {
        uint256 amount = prizes[msg.sender];
        prizes[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
