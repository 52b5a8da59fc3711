// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/token/ERC721/ERC721.sol";

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IStakeListener {
    function onStake(uint256 amount, bytes calldata data) external;
}

contract PositionsAsNfts is ERC721 {
    IToken public immutable asset;
    uint256 public rewardPerUnit;
    uint256 private lastId;
    mapping(uint256 => uint256) public units;
    mapping(uint256 => uint256) public settledAt;

    constructor(IToken asset_) ERC721("Position", "POS") {
        asset = asset_;
    }

    function fund(uint256 perUnit) external payable {
        require(msg.value == perUnit * 1e6);
        rewardPerUnit += perUnit;
    }

    function open(uint256 amount) external { // want reentrancy
        asset.transferFrom(msg.sender, address(this), amount);
        uint256 id = ++lastId;
        units[id] = amount;
        _safeMint(msg.sender, id);
        settledAt[id] = rewardPerUnit;
    }

    function openSettled(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        uint256 id = ++lastId;
        units[id] = amount;
        settledAt[id] = rewardPerUnit;
        _safeMint(msg.sender, id);
    }

    // The position is empty while the hook runs.
    function openEmpty() external payable {
        uint256 id = ++lastId;
        _safeMint(msg.sender, id);
        units[id] = msg.value;
        settledAt[id] = rewardPerUnit;
    }

    function collect(uint256 id) external {
        require(ownerOf(id) == msg.sender, "not yours");
        uint256 due = units[id] * (rewardPerUnit - settledAt[id]);
        settledAt[id] = rewardPerUnit;
        payable(msg.sender).transfer(due);
    }
}

contract StakesWithListeners {
    struct Stake {
        uint256 amount;
        uint256 debt;
    }

    IToken public immutable prize;
    uint256 public immutable start = block.timestamp;
    mapping(address => Stake) public stakes;

    constructor(IToken prize_) {
        prize = prize_;
    }

    function stakeAndCall(IStakeListener listener, bytes calldata data) external payable { // want reentrancy
        Stake storage stake = stakes[msg.sender];
        stake.amount += msg.value;
        listener.onStake(msg.value, data);
        stake.debt += msg.value * index();
    }

    function stakeExactly(uint256 amount) external payable { // want reentrancy
        Stake storage stake = stakes[msg.sender];
        stake.amount += amount;
        (bool ok, ) = msg.sender.call{value: msg.value - amount}("");
        require(ok);
        stake.debt += amount * index();
    }

    function stakeWithReferrer(address referrer) external payable { // want reentrancy
        Stake storage stake = stakes[msg.sender];
        stake.amount += msg.value;
        (bool ok, ) = referrer.call{value: msg.value / 50}("");
        require(ok);
        stake.debt += msg.value * index();
    }

    function stakeAfterChange(uint256 amount) external payable {
        (bool ok, ) = msg.sender.call{value: msg.value - amount}("");
        require(ok);
        Stake storage stake = stakes[msg.sender];
        stake.amount += amount;
        stake.debt += amount * index();
    }

    function harvest() external {
        Stake storage stake = stakes[msg.sender];
        uint256 due = stake.amount * index() - stake.debt;
        stake.debt = stake.amount * index();
        prize.transfer(msg.sender, due);
    }

    function index() private view returns (uint256) {
        return block.timestamp - start;
    }
}
