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

contract EscrowWithAnArbiter {
    enum Stage { None, Funded, Closed }

    struct Deal {
        address buyer;
        address seller;
        uint256 price;
        Stage stage;
    }

    address public immutable arbiter = msg.sender;
    mapping(bytes32 => Deal) public deals;

    modifier onlyArbiter() {
        require(msg.sender == arbiter, "arbiter");
        _;
    }

    function fund(bytes32 id, address seller) external payable {
        require(deals[id].stage == Stage.None, "taken");
        deals[id] = Deal(msg.sender, seller, msg.value, Stage.Funded);
    }

    function release(bytes32 id) external {
        Deal storage deal = deals[id];
        require(msg.sender == deal.buyer && deal.stage == Stage.Funded, "refused");
        deal.stage = Stage.Closed;
        payable(deal.seller).transfer(deal.price);
    }

    function ruleForBuyer(bytes32 id) external onlyArbiter { // want reentrancy
        Deal storage deal = deals[id];
        require(deal.stage == Stage.Funded, "closed");
        (bool ok, ) = deal.buyer.call{value: deal.price}("");
        require(ok);
        deal.stage = Stage.Closed;
    }

    function expire(bytes32 id) external onlyArbiter { // want reentrancy
        (bool ok, ) = deals[id].buyer.call{value: deals[id].price}("");
        require(ok);
        delete deals[id];
    }
}

contract PresaleThatTheOwnerRefunds {
    address public immutable owner = msg.sender;
    address[] public backers;
    mapping(address => uint256) public pledged;

    function pledge() external payable {
        backers.push(msg.sender);
        pledged[msg.sender] += msg.value;
    }

    function backOut() external {
        uint256 amount = pledged[msg.sender];
        pledged[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function refund(uint256 index) external { // want reentrancy
        require(msg.sender == owner, "owner");
        address backer = backers[index];
        (bool ok, ) = backer.call{value: pledged[backer]}("");
        require(ok);
        pledged[backer] = 0;
    }

    function refundAll() external { // want reentrancy
        require(msg.sender == owner, "owner");
        for (uint256 i; i < backers.length; ++i) {
            (bool ok, ) = backers[i].call{value: pledged[backers[i]]}("");
            require(ok);
            delete pledged[backers[i]];
        }
    }
}
