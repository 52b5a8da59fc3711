// SPDX-License-Identifier: MIT
// Draws that decide a trait, an id or another record.
pragma solidity ^0.8.24;

interface ICoordinator {
    function requestRandomWords(bytes32 lane, uint32 count) external returns (uint256);
}

contract Chests {
    mapping(address => uint256) public gold;
    mapping(bytes32 => address) public orders;

    function open() external payable {
        require(msg.value == 0.01 ether);
        uint256 r;
        assembly {
            mstore(0, prevrandao())
            mstore(32, caller())
            r := mod(keccak256(0, 64), 1000) // want weak-randomness
        }
        gold[msg.sender] += r;
    }

    function place() external returns (bytes32 key) {
        assembly {
            mstore(0, number())
            mstore(32, caller())
            key := keccak256(0, 64)
        }
        orders[key] = msg.sender;
    }

    function dig() external payable {
        require(msg.value == 0.01 ether);
        if (uint256(keccak256(abi.encode(gasleft(), block.number))) % 100 == 7) gold[msg.sender] += 5000; // want weak-randomness
    }
}

contract Creatures {
    struct Creature {
        address owner;
        uint8 rarity;
        uint16 power;
        uint40 born;
    }
    mapping(uint256 => Creature) public creatures;
    uint256 public minted;
    mapping(uint256 => uint256) private moved;
    uint256 public remaining = 5000;
    mapping(uint256 => address) public plots;
    mapping(uint256 => bytes32) public provenance;

    function hatch() external payable {
        require(msg.value == 0.05 ether);
        uint256 r = _mix(minted) % 1000; // want weak-randomness
        creatures[++minted] = Creature(
            msg.sender,
            r < 5
                ? 3
                : r < 100
                    ? 2
                    : 1,
            10,
            uint40(block.timestamp)
        );
    }

    function adopt() external payable {
        require(msg.value == 0.05 ether);
        uint256 id = ++minted;
        creatures[id] = Creature(msg.sender, uint8(id % 3), 10, uint40(block.timestamp % 2 ** 40));
    }

    function summon() external payable {
        require(msg.value == 0.2 ether);
        Creature storage c = creatures[++minted];
        c.owner = msg.sender;
        c.rarity = uint8(_mix(minted) & 7); // want weak-randomness
    }

    function train(uint256 id) external payable {
        require(creatures[id].owner == msg.sender && msg.value == 0.01 ether);
        creatures[id].power += uint16(_mix(id) >> 250); // want weak-randomness
    }

    function certify(uint256 id) external {
        require(creatures[id].owner == msg.sender);
        provenance[id] = bytes32(_mix(id));
    }

    function land() external payable {
        require(msg.value == 1 ether);
        uint256 i = _mix(remaining) % remaining; // want weak-randomness
        uint256 id = moved[i] == 0 ? i : moved[i];
        remaining--;
        moved[i] = moved[remaining] == 0 ? remaining : moved[remaining];
        plots[id] = msg.sender;
    }

    function fight(uint256 a, uint256 b) external {
        require(creatures[a].owner == msg.sender);
        uint256 strike = _mix(a) % (creatures[a].power + creatures[b].power); // want weak-randomness
        if (strike < creatures[a].power) creatures[b].owner = msg.sender;
        else creatures[a].owner = creatures[b].owner;
    }

    function feed(uint256 id) external {
        Creature storage c = creatures[id];
        uint256 age = block.timestamp - c.born;
        c.power += uint16(age / 1 days);
        c.born = uint40(block.timestamp - (age % 1 days));
    }

    function forge(uint256 id) external {
        require(creatures[id].owner == msg.sender);
        if (block.timestamp % 4 == 0) { // want weak-randomness
            creatures[id].rarity++;
        } else {
            delete creatures[id];
        }
    }

    function _mix(uint256 n) private view returns (uint256) {
        return uint256(keccak256(abi.encodePacked(block.prevrandao, block.timestamp, msg.sender, n)));
    }
}

contract Deck {
    uint8[52] public cards;
    address[] public seats;
    mapping(address => uint256) public winnings;

    function sit() external payable {
        require(msg.value == 1 ether && seats.length < 2);
        seats.push(msg.sender);
    }

    function deal() external {
        for (uint8 i; i < 52; i++) cards[i] = i;
        for (uint256 i = 51; i > 0; i--) {
            uint256 j = uint256(keccak256(abi.encode(block.timestamp, i))) % (i + 1); // want weak-randomness
            (cards[i], cards[j]) = (cards[j], cards[i]);
        }
        winnings[seats[cards[0] > cards[1] ? 0 : 1]] += 2 ether;
        delete seats;
    }
}

contract Eggs {
    mapping(uint256 => uint256) public rarity;
    mapping(uint256 => address) public keeper;
    uint256 count;

    function _mix() private view returns (uint256) {
        return uint256(keccak256(abi.encode(block.prevrandao, count)));
    }

    function hatch() external payable {
        require(msg.value == 0.1 ether);
        keeper[++count] = msg.sender;
        rarity[count] = _mix() % 100 == 0 ? 5 : 1; // want weak-randomness
    }

    event Receipt(uint256 id);

    function note() external {
        emit Receipt(_mix());
    }
}

contract Hampers {
    address immutable vrfCoordinator;
    address[] entrants;
    address public winner;

    constructor(address c) {
        vrfCoordinator = c;
    }
    function enter() external { entrants.push(msg.sender); }

    function hurry() external {
        require(winner == address(0));
        uint256 word = uint256(keccak256(abi.encode(block.coinbase, block.number)));
        winner = entrants[word % entrants.length]; // want weak-randomness
    }

    function rawFulfillRandomWords(uint256, uint256[] calldata words) external {
        require(msg.sender == vrfCoordinator && winner == address(0));
        uint256 word = words[0];
        winner = entrants[word % entrants.length];
    }
}

function stir(uint256 n) view returns (uint256) {
    return uint256(keccak256(abi.encode(block.timestamp, block.coinbase, n)));
}

contract Hatcheries {
    uint256 public count;
    mapping(uint256 => uint256) public rarity;
    mapping(uint256 => address) public keeper;

    function hatch() external payable {
        require(msg.value == 1 ether);
        keeper[++count] = msg.sender;
        rarity[count] = stir(count) % 100 < 2 ? 3 : 1; // want weak-randomness
    }

    function adopt() external payable {
        require(msg.value == 1 ether);
        keeper[++count] = msg.sender;
        rarity[count] = count % 50 == 0 ? 3 : 1;
    }

    function reroll(uint256 id) external payable {
        require(keeper[id] == msg.sender && msg.value == 0.1 ether);
        rarity[id] = stir({n: id}) & 3; // want weak-randomness
    }

    function weekday() external view returns (uint256) {
        return (block.timestamp / 1 days + 4) % 7;
    }
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "owner");
        _;
    }
}

contract Menageries is Owned {
    uint256 public left = 1000;
    uint256 public price = 0.08 ether;
    uint256 public serial = 1000;
    bool public paused;
    mapping(uint256 => uint256) private moved;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => uint256) public power;
    mapping(address => uint256) public minted;
    event Transfer(address indexed from, address indexed to, uint256 indexed id);

    modifier sale() {
        require(!paused && msg.value == price, "terms");
        require(++minted[msg.sender] <= 5, "cap");
        _;
    }

    function tune(uint256 p, bool stop) external onlyOwner {
        price = p;
        paused = stop;
    }

    function mintWild() external payable sale {
        uint256 i = uint256(keccak256(abi.encodePacked(msg.sender, block.timestamp, blockhash(block.number - 1)))) % left; // want weak-randomness
        _give(_take(i));
    }

    function mintTame() external payable sale {
        _give(++serial);
    }

    function train(uint256 id) external payable {
        require(ownerOf[id] == msg.sender && msg.value == price, "terms");
        power[id] += block.prevrandao % 20 == 0 ? 500 : 1; // want weak-randomness
    }

    function feed(uint256 id) external {
        require(ownerOf[id] == msg.sender, "owner");
        require(block.timestamp % 1 days < 12 hours, "night");
        power[id] += 1;
    }

    function _take(uint256 i) private returns (uint256 id) {
        id = moved[i] == 0 ? i + 1 : moved[i];
        --left;
        moved[i] = moved[left] == 0 ? left + 1 : moved[left];
    }

    function _give(uint256 id) private {
        ownerOf[id] = msg.sender;
        emit Transfer(address(0), msg.sender, id);
    }
}

contract OtherChests {
    mapping(address => uint256) public gold;

    function pry() external payable {
        require(msg.value == 0.01 ether);

        uint256 prize = uint256(keccak256(abi.encode(gasleft(), block.gaslimit))) % 1000; // want weak-randomness
        gold[msg.sender] += prize;
    }

    function unlock() external payable {
        require(msg.value == 0.01 ether);
        require(gasleft() > 50000);
        gold[msg.sender] += 500;
    }

    function cash(uint256 n) external {
        gold[msg.sender] -= n;
        payable(msg.sender).transfer(n * 2e13);
    }
}

contract Boxes {
    address immutable coordinator;
    mapping(uint256 => uint256) public word;
    mapping(uint256 => uint256) public boughtAt;
    mapping(uint256 => uint256) public rarity;
    uint256 public count;

    constructor(address c) {
        coordinator = c;
    }

    function buy() external payable {
        require(msg.value == 0.1 ether);
        boughtAt[ICoordinator(coordinator).requestRandomWords(0, 1)] = block.number;
    }

    function rawFulfillRandomWords(uint256 id, uint256[] calldata words) external {
        require(msg.sender == coordinator);
        word[id] = words[0];
    }

    function open(uint256 id) external {
        require(word[id] != 0);
        rarity[id] = uint256(keccak256(abi.encode(word[id], boughtAt[id]))) % 100;
    }

    function unseal(uint256 id) external {
        require(word[id] != 0 && rarity[id] == 0);
        rarity[id] = uint256(keccak256(abi.encode(word[id], block.timestamp))) % 100; // want weak-randomness
    }
}

contract Weekly {
    ICoordinator immutable coordinator;
    address[] public players;
    address public winner;
    uint256 public askedAt;
    uint256 public request;

    constructor(ICoordinator c) {
        coordinator = c;
    }

    function enter() external payable {
        require(msg.value == 1 ether && request == 0);
        players.push(msg.sender);
    }

    function ask() external {
        require(request == 0 && block.timestamp % 1 weeks < 1 hours);
        askedAt = block.timestamp;
        request = coordinator.requestRandomWords(0, 1);
    }

    function rawFulfillRandomWords(uint256 id, uint256[] calldata words) external {
        require(msg.sender == address(coordinator) && id == request && winner == address(0));
        winner = players[words[0] % players.length];
    }

    function force() external {
        require(winner == address(0) && request != 0 && block.timestamp > askedAt + 1 hours);
        winner = players[uint256(keccak256(abi.encode(request, block.timestamp))) % players.length]; // want weak-randomness
    }

    function collect() external {
        payable(winner).transfer(address(this).balance);
    }
}

contract Gallery {
    uint256 public constant SIZE = 8000;
    uint256 public offset;
    uint256 public sold;
    mapping(uint256 => address) public ownerOf;

    function buy() external payable {
        require(msg.value == 0.1 ether && sold < SIZE);
        ownerOf[sold++] = msg.sender;
    }

    function unveil() external {
        require(offset == 0 && sold == SIZE);
        offset = uint256(blockhash(block.number - 1)) % SIZE; // want weak-randomness
    }

    function artwork(uint256 id) external view returns (uint256) {
        return (id + offset) % SIZE;
    }
}

library Dice {
    function roll(uint256 sides) internal view returns (uint256) {
        return uint256(keccak256(abi.encode(block.timestamp, msg.sender, gasleft()))) % sides;
    }

    function noise() internal view returns (bytes32) {
        return keccak256(abi.encode(block.number, block.timestamp, msg.sender));
    }
}

contract Casino {
    struct Bet {
        address who;
        uint256 stake;
    }
    mapping(address => uint256) public won;
    mapping(bytes32 => Bet) public bets;
    event Played(bytes32 ref, uint256 stake);
    event Lost(address who);

    modifier lucky() {
        if (uint256(blockhash(block.number - 1)) % 10 == 0) { // want weak-randomness
            _;
        } else {
            emit Lost(msg.sender);
        }
    }

    function dice(uint256 guess) external payable {
        if (Dice.roll(6) == guess) { // want weak-randomness
            won[msg.sender] += msg.value * 5;
        }
    }

    function flip(bool heads) external payable {
        bool side = uint256(blockhash(block.number - 1)) & 1 == 1; // want weak-randomness
        if (side == heads) payable(msg.sender).transfer(msg.value * 2);
    }

    function wheel() external payable {
        uint256 multiple = uint256(Dice.noise()) % 3; // want weak-randomness
        won[msg.sender] += msg.value * multiple;
    }

    function place() external payable returns (bytes32 id) {
        id = Dice.noise();
        require(bets[id].who == address(0));
        bets[id] = Bet(msg.sender, msg.value);
    }

    function donate() external payable {
        emit Played(Dice.noise(), msg.value);
    }

    function high() external payable {
        if (uint8(Dice.noise()[0]) > 140) { // want weak-randomness
            won[msg.sender] += msg.value * 2;
        }
    }

    function jackpot() external payable lucky {
        won[msg.sender] += msg.value * 9;
    }

    function under(uint256 line) external payable {
        require(line > 0 && line < 96);
        uint256 r;
        assembly {
            mstore(0, prevrandao())
            mstore(32, caller())
            r := mod(keccak256(0, 64), 100) // want weak-randomness
        }
        if (r < line) won[msg.sender] += (msg.value * 98) / line;
    }

    function slip() external payable {
        bytes32 id;
        assembly {
            mstore(0, timestamp())
            mstore(32, caller())
            id := keccak256(0, 64)
        }
        require(bets[id].stake == 0);
        bets[id] = Bet(msg.sender, msg.value);
    }

    function half() external payable {
        if (block.prevrandao > type(uint256).max / 2) { // want weak-randomness
            won[msg.sender] += msg.value * 2;
        }
    }

    function guess(bytes32 answer) external payable {
        require(msg.value == 1 ether);
        if (answer == keccak256(abi.encode(blockhash(block.number - 1), block.timestamp))) { // want weak-randomness
            payable(msg.sender).transfer(2 ether);
        }
    }

    function spin(uint256 salt) external payable {
        uint256 reel = addmod(uint256(uint160(address(block.coinbase))), block.timestamp ^ salt, 37); // want weak-randomness
        if (reel == 7) won[msg.sender] += msg.value * 35;
    }
}

contract Tombolas is Owned {
    address public immutable coordinator;
    address[] public players;
    uint256 public pot;
    uint256 public round;
    bool public paused;
    mapping(address => uint256) public prizes;
    event Won(uint256 indexed round, address who, uint256 prize);

    constructor(address c) {
        coordinator = c;
    }

    function pause(bool v) external onlyOwner {
        paused = v;
    }

    function enter() external payable returns (bytes32 receipt) {
        require(!paused && msg.value == 0.1 ether, "entry");
        players.push(msg.sender);
        pot += msg.value;
        receipt = keccak256(abi.encode(msg.sender, block.timestamp, players.length));
    }

    function draw() external {
        require(players.length >= 5, "few");
        _award(uint256(keccak256(abi.encode(block.prevrandao, round))) % players.length); // want weak-randomness
    }

    function drawLate() external {
        require(players.length >= 50, "few");
        uint256 pick = uint256(blockhash(block.number - 1)) % players.length; // want weak-randomness
        _award(pick);
    }

    function fulfil(uint256 word) external {
        require(msg.sender == coordinator, "source");
        _award(word % players.length);
    }

    function _award(uint256 i) private {
        uint256 fee = pot / 20;
        prizes[owner] += fee;
        prizes[players[i]] += pot - fee;
        emit Won(round++, players[i], pot - fee);
        pot = 0;
        delete players;
    }
}
