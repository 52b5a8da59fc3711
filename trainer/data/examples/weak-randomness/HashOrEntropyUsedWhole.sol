// SPDX-License-Identifier: MIT
// Hashes of block values, and block entropy, with no modulo.
pragma solidity ^0.8.24;

contract Cell {
    address public owner;

    constructor(address o) {
        owner = o;
    }
}

contract Registry {
    struct Order {
        address maker;
        uint256 amount;
    }
    mapping(bytes32 => Order) public orders;
    mapping(uint256 => Order) public invoices;
    mapping(uint64 => address) public tickets;
    mapping(uint256 => bytes32) public anchors;
    mapping(bytes32 => uint256) public eta;
    bytes32 public head;
    bytes32[] public messages;
    uint256 public nonce;
    mapping(address => bytes32) public challenge;
    event Sent(bytes32 id, bytes body);

    function order() external payable returns (bytes32 id) {
        id = keccak256(abi.encode(msg.sender, block.timestamp, nonce++));
        orders[id] = Order(msg.sender, msg.value);
    }

    function invoice(uint256 amount) external returns (uint256 id) {
        id = uint256(keccak256(abi.encodePacked(blockhash(block.number - 1), msg.sender, nonce++)));
        invoices[id] = Order(msg.sender, amount);
    }

    function ticket() external returns (uint64 id) {
        id = uint64(uint256(keccak256(abi.encode(block.prevrandao, nonce++))));
        require(tickets[id] == address(0));
        tickets[id] = msg.sender;
    }

    function code() external returns (uint256 ref) {
        ref = uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % 1e12;
        require(invoices[ref].maker == address(0), "taken");
        invoices[ref].maker = msg.sender;
    }

    function spawn() external returns (Cell) {
        return new Cell{salt: keccak256(abi.encode(msg.sender, block.number, nonce++))}(msg.sender);
    }

    function anchor() external {
        anchors[block.number - 1] = blockhash(block.number - 1);
    }

    function append(bytes32 entry) external {
        head = keccak256(abi.encode(head, entry, block.timestamp));
    }

    function post(bytes calldata body) external {
        bytes32 id = sha256(abi.encodePacked(block.chainid, block.number, msg.sender, body));
        messages.push(id);
        emit Sent(id, body);
    }

    function schedule(bytes calldata action) external {
        eta[keccak256(abi.encode(action, block.timestamp + 2 days))] = block.timestamp + 2 days;
    }

    function pinned(uint256 height, bytes32 expected) external payable {
        require(blockhash(height) == expected, "reorganised");
        orders[expected].amount += msg.value;
    }

    function prove(bytes calldata header, uint256 height) external {
        require(keccak256(header) == blockhash(height) && height < block.number);
        anchors[height] = bytes32(header[91:123]);
    }

    function login() external {
        challenge[msg.sender] = keccak256(abi.encode(msg.sender, blockhash(block.number - 1)));
    }

    function context() external view returns (uint256, bytes32, address) {
        return (block.prevrandao, blockhash(block.number - 1), block.coinbase);
    }

    function tip() external payable {
        block.coinbase.transfer(msg.value);
    }
}

contract Duel {
    struct Game {
        address a;
        address b;
        bytes32 sealedA;
        uint256 pickB;
        uint256 joinedAt;
    }
    mapping(bytes32 => Game) public games;
    mapping(address => uint256) public owed;

    function start(bytes32 commitment) external payable returns (bytes32 id) {
        require(msg.value == 1 ether);
        id = keccak256(abi.encode(msg.sender, commitment, block.number));
        require(games[id].a == address(0));
        games[id] = Game(msg.sender, address(0), commitment, 0, 0);
    }

    function join(bytes32 id, uint256 pick) external payable {
        Game storage g = games[id];
        require(msg.value == 1 ether && g.b == address(0));
        (g.b, g.pickB, g.joinedAt) = (msg.sender, pick, block.timestamp);
    }

    function reveal(bytes32 id, uint256 secret) external {
        Game memory g = games[id];
        require(g.b != address(0) && keccak256(abi.encode(secret)) == g.sealedA);
        delete games[id];
        owed[uint256(keccak256(abi.encode(secret, g.pickB, g.joinedAt))) % 2 == 0 ? g.a : g.b] += 2 ether;
    }

    function expire(bytes32 id) external {
        Game memory g = games[id];
        require(g.b != address(0) && block.timestamp > g.joinedAt + 1 days);
        delete games[id];
        owed[g.b] += 2 ether;
    }
}

contract ScratchCards {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    uint256 public sold;
    mapping(bytes32 => address) public orders;
    mapping(address => uint256) public credit;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Scratched(address buyer, uint256 prize);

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

    function _pay(address to, uint256 amount) internal {
        (bool sent, ) = to.call{value: amount}("");
        require(sent, "payment failed");
    }

    function fund() external payable onlyOwner {}

    function _noise() private view returns (uint256 r) {
        assembly {
            mstore(0, prevrandao())
            mstore(32, xor(timestamp(), caller()))
            r := keccak256(0, 64)
        }
    }

    function _reference() private view returns (bytes32 r) {
        assembly {
            mstore(0, number())
            mstore(32, caller())
            r := keccak256(0, 64)
        }
    }

    function scratch() external payable whenNotPaused {
        require(msg.value == 0.01 ether, "price");
        sold++;
        uint256 n = _noise() % 10000; // want weak-randomness
        uint256 prize = n < 5 ? 5 ether : n < 900 ? 0.05 ether : 0;
        credit[msg.sender] += prize;
        emit Scratched(msg.sender, prize);
    }

    function match3() external payable whenNotPaused {
        require(msg.value == 0.01 ether, "price");
        if (uint8(blockhash(block.number - 1)[31]) < 3) credit[msg.sender] += 0.7 ether; // want weak-randomness
    }

    function guess(uint16 number) external payable {
        require(msg.value == 0.1 ether, "price");
        if (number == uint16(uint256(keccak256(abi.encodePacked(blockhash(block.number - 1), block.timestamp))))) _pay(msg.sender, address(this).balance / 2); // want weak-randomness
    }

    function order() external payable returns (bytes32 id) {
        require(msg.value == 0.01 ether, "price");
        id = _reference();
        require(orders[id] == address(0), "duplicate");
        orders[id] = msg.sender;
    }

    function loyalty() external payable {
        require(msg.value == 0.01 ether, "price");
        if (++sold % 100 == 0) credit[msg.sender] += 0.005 ether;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _pay(msg.sender, amount);
    }
}

contract Sessions {
    mapping(address => bytes32) private session;
    mapping(bytes32 => uint256) public credit;

    function begin() external payable {
        bytes32 s = keccak256(abi.encode(block.timestamp, msg.sender));
        session[msg.sender] = s;
        credit[s] += msg.value;
    }

    function end() external {
        bytes32 s = session[msg.sender];
        uint256 amount = credit[s];
        delete credit[s];
        payable(msg.sender).transfer(amount);
    }
}
