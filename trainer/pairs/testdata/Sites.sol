// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Ticket {
    constructor(uint256 id) {}
}

// One function for each family of edits.
contract Sites {
    address owner = msg.sender;
    address router;
    IToken token;
    uint256 deadline;
    uint256 openedAt;
    uint256 price;
    uint256 totalSupply;
    uint256 winner;
    Ticket[] tickets;
    mapping(address => uint256) balances;
    mapping(address => uint256) owed;

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    function claim() external {
        require(block.timestamp > deadline);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        token.transfer(msg.sender, amount);
    }

    function withdraw(uint256 amount) external returns (bool) {
        require(balances[msg.sender] >= amount);
        balances[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
        return true;
    }

    function stake(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function fund() external payable {
        owed[msg.sender] += msg.value;
    }

    function move(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
    }

    function issue(uint256 amount) external onlyOwner {
        totalSupply += amount;
    }

    function buy(uint256 count) external payable {
        uint256 cost = count * price;
        require(msg.value >= cost);
        owed[msg.sender] += count;
    }

    function sweep(address stray) external onlyOwner {
        IToken(stray).transfer(owner, 1);
        openedAt = block.timestamp;
    }

    function setRouter(address next) external onlyOwner {
        router = next;
    }

    function rate() external view returns (uint256) {
        if (block.timestamp < openedAt + 1 days) return 2;
        return 1;
    }

    function draw() external {
        winner = uint256(keccak256(abi.encode(block.number))) % tickets.length;
    }

    function fulfillRandomness(bytes32, uint256 word) internal {
        winner = word % tickets.length;
    }

    function print(uint256 id) external {
        Ticket ticket = new Ticket(id);
        tickets.push(ticket);
    }

    function deploy(bytes memory code) external returns (address made) {
        assembly {
            made := create(0, add(code, 32), mload(code))
        }
        require(made != address(0));
    }
}

contract Badge is ERC721 {
    function mint(uint256 id) external {
        _mint(msg.sender, id);
    }
}
