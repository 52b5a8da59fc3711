// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface ICollection {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

// Only the keeper can settle, but the user whom it pays can cancel meanwhile.
contract ExitQueue {
    struct Request {
        address user;
        uint256 amount;
        bool done;
    }

    address public immutable keeper = msg.sender;
    mapping(address => bool) public relayers;
    uint256 public count;
    mapping(uint256 => Request) public requests;

    function setRelayer(address relayer, bool allowed) external {
        require(msg.sender == keeper, "keeper");
        relayers[relayer] = allowed;
    }

    function request() external payable {
        requests[++count] = Request(msg.sender, msg.value, false);
    }

    function cancel(uint256 id) external {
        Request storage pending = requests[id];
        require(pending.user == msg.sender && !pending.done, "not pending");
        pending.done = true;
        payable(msg.sender).transfer(pending.amount);
    }

    function settle(uint256 id) external { // want reentrancy
        require(msg.sender == keeper, "keeper");
        Request storage pending = requests[id];
        require(!pending.done, "done");
        (bool ok, ) = pending.user.call{value: pending.amount}("");
        require(ok);
        pending.done = true;
    }

    function reject(uint256 id) external { // want reentrancy
        require(relayers[msg.sender], "relayer");
        Request memory pending = requests[id];
        require(!pending.done, "done");
        (bool ok, ) = pending.user.call{value: pending.amount}("");
        require(ok);
        delete requests[id];
    }

    function settleFirst(uint256 id) external {
        require(msg.sender == keeper, "keeper");
        Request storage pending = requests[id];
        require(!pending.done, "done");
        pending.done = true;
        (bool ok, ) = pending.user.call{value: pending.amount}("");
        require(ok);
    }
}

contract SealedOrders {
    ICollection public immutable goods;
    address public immutable dealer = msg.sender;
    uint256 public count;
    mapping(uint256 => address) public buyerOf;
    mapping(uint256 => uint256) public paidFor;

    constructor(ICollection goods_) {
        goods = goods_;
    }

    function order() external payable {
        buyerOf[++count] = msg.sender;
        paidFor[count] = msg.value;
    }

    function withdrawOrder(uint256 id) external {
        require(buyerOf[id] == msg.sender, "not yours");
        uint256 paid = paidFor[id];
        paidFor[id] = 0;
        payable(msg.sender).transfer(paid);
    }

    function deliver(uint256 id, uint256 item) external { // want reentrancy
        require(msg.sender == dealer, "dealer");
        require(paidFor[id] > 0, "not paid");
        goods.safeTransferFrom(address(this), buyerOf[id], item);
        paidFor[id] = 0;
    }
}

// No open function uses what the operator writes late.
contract GrantsOnApplication {
    address public immutable operator = msg.sender;
    uint256 public count;
    mapping(uint256 => address) public applicant;
    mapping(uint256 => bool) public granted;

    function applyFor() external {
        applicant[++count] = msg.sender;
    }

    function grant(uint256 id) external payable {
        require(msg.sender == operator && !granted[id], "refused");
        (bool ok, ) = applicant[id].call{value: msg.value}("");
        require(ok);
        granted[id] = true;
    }
}
