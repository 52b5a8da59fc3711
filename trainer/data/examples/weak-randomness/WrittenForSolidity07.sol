// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.7 has them.
pragma solidity ^0.7.6;

contract Wagers {
    struct Bet {
        address player;
        uint256 amount;
        uint256 placedAt;
        uint8 pick;
    }

    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    Bet[] public bets;
    address public immutable oracle;
    mapping(bytes32 => uint256) public byTicket;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Placed(bytes32 ticket, uint256 id);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(address source) {
        oracle = source;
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

    function place(uint8 pick) external payable whenNotPaused {
        require(pick < 6 && msg.value <= 1 ether, "bet");
        bytes32 ticket = keccak256(abi.encodePacked(msg.sender, block.number, bets.length));
        byTicket[ticket] = bets.length;
        emit Placed(ticket, bets.length);
        bets.push(Bet(msg.sender, msg.value, block.number, pick));
    }

    function settle(uint256 id) external {
        Bet memory b = bets[id];
        require(b.player == msg.sender && block.number > b.placedAt, "bet");
        delete bets[id];
        if (uint256(keccak256(abi.encodePacked(block.timestamp, id))) % 6 == b.pick) _pay(b.player, b.amount * 5); // want weak-randomness
    }

    function settleLate(uint256 id) external {
        Bet memory b = bets[id];
        require(block.number > b.placedAt + 256, "early");
        delete bets[id];
        uint256 face = uint256(blockhash(b.placedAt)) % 6; // want weak-randomness
        if (face == b.pick) _pay(b.player, b.amount * 5);
    }

    function instant(uint8 pick) external payable {
        require(msg.value <= 1 ether, "bet");
        if (addmod(block.timestamp, block.difficulty, 6) == pick) _pay(msg.sender, msg.value * 5); // want weak-randomness
    }

    function fulfillRandomness(bytes32 ticket, uint256 word) external {
        require(msg.sender == oracle, "oracle");
        Bet memory b = bets[byTicket[ticket]];
        delete bets[byTicket[ticket]];
        if (word % 6 == b.pick) _pay(b.player, b.amount * 5);
    }
}
