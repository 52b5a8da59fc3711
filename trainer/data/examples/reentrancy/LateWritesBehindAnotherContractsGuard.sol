// SPDX-License-Identifier: MIT
pragma solidity ^0.8.15;

interface IReceiver {
    function onERC1155Received(address operator, address from, uint256 id, uint256 count, bytes calldata data) external returns (bytes4);
}

abstract contract Served {
    address public desk;

    constructor(address front) {
        desk = front;
    }

    modifier onlyDesk() {
        require(msg.sender == desk, "desk");
        _;
    }
}

contract Certificates is Served {
    uint256 public issued;
    mapping(uint256 => mapping(address => uint256)) public held;

    constructor(address front) Served(front) {}

    function nextId() external view returns (uint256) {
        return issued;
    }

    function issue(address to, uint256 id, uint256 count) external onlyDesk {
        held[id][to] += count;
        if (to.code.length > 0) IReceiver(to).onERC1155Received(msg.sender, address(0), id, count, "");
        issued += 1;
    }

    function issueInOrder(address to, uint256 id, uint256 count) external onlyDesk {
        held[id][to] += count;
        issued += 1;
        if (to.code.length > 0) IReceiver(to).onERC1155Received(msg.sender, address(0), id, count, "");
    }
}

contract Dividends is Served {
    mapping(address => uint256) public due;
    uint256 public payments;

    constructor(address front) Served(front) {}

    function book(address holder) external payable onlyDesk {
        due[holder] += msg.value;
    }

    function pay(address holder) external onlyDesk {
        (bool ok, ) = holder.call{value: due[holder]}("");
        if (ok) due[holder] = 0;
    }

    function payInOrder(address holder) external onlyDesk {
        uint256 amount = due[holder];
        due[holder] = 0;
        (bool ok, ) = holder.call{value: amount}("");
        require(ok, "not paid");
        payments++;
    }
}

contract FrontDesk {
    Certificates public certificates;
    Dividends public dividends;
    mapping(uint256 => uint256) public worthOf;

    constructor(Certificates papers, Dividends payer) {
        certificates = papers;
        dividends = payer;
    }

    function open(uint256 count) external payable { // want reentrancy
        uint256 id = certificates.nextId();
        worthOf[id] = msg.value / count;
        certificates.issue(msg.sender, id, count);
    }

    function openInOrder(uint256 count) external payable {
        uint256 id = certificates.nextId();
        worthOf[id] = msg.value / count;
        certificates.issueInOrder(msg.sender, id, count);
    }

    function claim() external { // want reentrancy
        dividends.pay(msg.sender);
    }

    function claimFor(address holder) external { // want reentrancy
        require(dividends.due(holder) > 0, "nothing due");
        dividends.pay(holder);
    }

    function claimInOrder() external {
        dividends.payInOrder(msg.sender);
    }
}

contract LockedFrontDesk {
    Dividends public dividends;
    uint256 private status = 1;

    constructor(Dividends payer) {
        dividends = payer;
    }

    function claim() external {
        require(status == 1, "entered");
        status = 2;
        dividends.pay(msg.sender);
        status = 1;
    }
}

contract Allocations {
    address private immutable founder = msg.sender;
    mapping(address => uint256) public allocated;

    function allocate(address member) external payable {
        require(msg.sender == founder, "founder");
        allocated[member] = msg.value;
    }

    function release(address member) external { // want reentrancy
        require(allocated[member] > 0, "nothing allocated");
        (bool ok, ) = member.call{value: allocated[member]}("");
        require(ok, "not paid");
        delete allocated[member];
    }
}
