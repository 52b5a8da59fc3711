// SPDX-License-Identifier: MIT
// Draws that pick who is paid.
pragma solidity ^0.8.24;

library Dice {
    function roll(uint256 seed, uint256 sides) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(seed))) % sides;
    }
}

contract Duels {
    address waiting;
    mapping(uint256 => uint256) public bucketSize;

    function stand() external payable { require(msg.value == 1 ether && waiting == address(0)); waiting = msg.sender; }

    function fight() external payable {
        require(msg.value == 1 ether && waiting != address(0));
        address victor = Dice.roll(block.timestamp, 2) == 0 ? waiting : msg.sender; // want weak-randomness
        waiting = address(0);
        payable(victor).transfer(2 ether);
    }

    function index(uint256 id) external {
        bucketSize[Dice.roll(id, 16)]++;
    }
}

contract WeeklyRaffle {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    address[] public entrants;
    uint256 public closesAt;
    uint256 public round;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Won(uint256 indexed round, address winner, uint256 prize);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor() {
        closesAt = block.timestamp + 7 days;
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

    function _pay(address to, uint256 amount) internal {
        (bool sent, ) = to.call{value: amount}("");
        require(sent, "payment failed");
    }

    function fund() external payable onlyOwner {}

    function enter(uint256 count) external payable whenNotPaused {
        require(block.timestamp < closesAt && msg.value == count * 0.01 ether, "entry");
        for (uint256 i; i < count; ++i) {
            entrants.push(msg.sender);
        }
    }

    function draw() external {
        require(block.timestamp >= closesAt, "open");
        address winner = entrants[uint256(keccak256(abi.encodePacked(msg.sender, block.timestamp, block.prevrandao))) % entrants.length]; // want weak-randomness
        uint256 pot = address(this).balance;
        uint256 cut = pot * feeBps / 1e4;
        delete entrants;
        closesAt = block.timestamp - block.timestamp % 1 days + 7 days;
        emit Won(round++, winner, pot - cut);
        _pay(treasury, cut);
        _pay(winner, pot - cut);
    }

    function enterLucky() external payable whenNotPaused {
        require(msg.value == 0.02 ether, "entry");
        uint256 extra = uint256(blockhash(block.number - 1)) % 5; // want weak-randomness
        for (uint256 i; i <= extra; ++i) {
            entrants.push(msg.sender);
        }
    }
}

abstract contract Entries {
    address[] public players;
    address public immutable host = msg.sender;
    uint256 public round;

    function enter() external payable {
        require(msg.value == 0.1 ether);
        players.push(msg.sender);
    }

    function _pay(address to) internal {
        delete players;
        round++;
        payable(to).transfer(address(this).balance);
    }
}

contract Tombola is Entries {
    function draw() external {
        uint256 i = uint256(keccak256(abi.encodePacked(block.timestamp, block.prevrandao, players.length))) % players.length; // want weak-randomness
        _pay(players[i]);
    }
}

contract Sweepstake is Entries {
    function close() external {
        require(players.length >= 10);
        _pay(players[block.number % players.length]); // want weak-randomness
    }
}

contract Fete is Entries {
    uint256 private nonce;

    function finish() external {
        require(msg.sender == host);
        address winner = players[_next() % players.length]; // want weak-randomness
        _pay(winner);
    }

    function _next() private returns (uint256) {
        return uint256(keccak256(abi.encode(blockhash(block.number - 1), block.coinbase, nonce++)));
    }
}

contract Rotation is Entries {
    uint256 public paidAt;

    function close() external {
        require(block.timestamp >= paidAt + 7 days);
        paidAt = block.timestamp;
        _pay(players[round % players.length]);
    }
}

contract Gala is Entries {
    mapping(address => uint256) public prizes;

    function award() external {
        bytes32 h = blockhash(block.number - 1);
        for (uint256 place; place < 3; place++) {
            h = keccak256(abi.encode(h, place));
            prizes[players[uint256(h) % players.length]] += 1 ether >> place; // want weak-randomness
        }
        delete players;
    }
}

contract Weighted {
    struct Entry {
        address who;
        uint256 upTo;
    }
    Entry[] public entries;
    uint256 public total;

    function enter() external payable {
        total += msg.value;
        entries.push(Entry(msg.sender, total));
    }

    function settle() external {
        uint256 point = block.prevrandao % total; // want weak-randomness
        uint256 i;
        while (entries[i].upTo <= point) i++;
        address winner = entries[i].who;
        delete entries;
        total = 0;
        payable(winner).transfer(address(this).balance);
    }
}
