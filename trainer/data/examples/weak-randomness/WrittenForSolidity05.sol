// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.5 has them.
pragma solidity ^0.5.17;

contract KeySale {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    uint256 public pot;
    uint256 public tracker;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public winnings;
    mapping(address => bool) public welcomed;
    mapping(address => uint256) public nextPayday;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Drop(address player, uint256 prize);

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

    function lucky() private view returns (bool) {
        uint256 seed = uint256(keccak256(abi.encodePacked(block.timestamp + block.difficulty + uint256(keccak256(abi.encodePacked(block.coinbase))) / now + block.gaslimit + block.number)));
        return seed - (seed / 1000) * 1000 < tracker;
    }

    function buy() external payable whenNotPaused {
        require(msg.value >= 0.1 ether);
        keys[msg.sender] += msg.value / 1e15;
        pot += msg.value / 20;
        tracker++;
        if (lucky()) { // want weak-randomness
            winnings[msg.sender] += pot / 2;
            emit Drop(msg.sender, pot / 2);
            pot -= pot / 2;
            tracker = 0;
        }
    }

    function welcome() external {
        require(!welcomed[msg.sender]);
        welcomed[msg.sender] = true;
        keys[msg.sender] += 10 + uint256(keccak256(abi.encodePacked(msg.sender, blockhash(block.number - 1)))) % 990; // want weak-randomness
    }

    function doubleUp() external {
        uint256 stake = winnings[msg.sender];
        require(stake > 0);
        winnings[msg.sender] = block.number % 2 == 0 ? stake * 2 : 0; // want weak-randomness
    }

    function enrol() external {
        nextPayday[msg.sender] = now + 1 weeks - now % 1 weeks;
    }

    function wage() external {
        require(nextPayday[msg.sender] != 0 && now >= nextPayday[msg.sender]);
        uint256 late = (now - nextPayday[msg.sender]) % 1 weeks;
        nextPayday[msg.sender] = now - late + 1 weeks;
        keys[msg.sender] += 5;
    }

    function withdraw() external {
        uint256 amount = winnings[msg.sender];
        winnings[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
