// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";

contract SplittableDeposits {
    struct Deposit {
        address holder;
        uint256 amount;
        uint256 until;
        bool taken;
    }

    uint256 public fee = 0.001 ether;
    uint256 public count;
    IERC20 public immutable coin;
    mapping(uint256 => Deposit) public deposits;

    constructor(IERC20 token) {
        coin = token;
    }

    function make(uint256 amount, uint256 until) external payable {
        _charge();
        deposits[++count] = Deposit(msg.sender, amount, until, false);
        coin.transferFrom(msg.sender, address(this), amount);
    }

    function split(uint256 id, uint256 part) external payable { // want reentrancy
        Deposit storage whole = deposits[id];
        require(whole.holder == msg.sender && !whole.taken, "not open");
        require(part < whole.amount, "too much");
        _charge();
        whole.amount -= part;
        deposits[++count] = Deposit(msg.sender, part, whole.until, false);
    }

    function take(uint256 id) external {
        Deposit storage whole = deposits[id];
        require(whole.holder == msg.sender && !whole.taken && block.timestamp >= whole.until, "not open");
        whole.taken = true;
        coin.transfer(msg.sender, whole.amount);
    }

    function _charge() private {
        require(msg.value >= fee, "fee");
        if (msg.value > fee) Address.sendValue(payable(msg.sender), msg.value - fee);
    }
}

contract FeeFirstDeposits {
    struct Deposit {
        address holder;
        uint256 amount;
        bool taken;
    }

    uint256 public count;
    mapping(uint256 => Deposit) public deposits;

    function make() external payable {
        deposits[++count] = Deposit(msg.sender, msg.value, false);
    }

    function split(uint256 id, uint256 part) external payable {
        if (msg.value > 0.001 ether) Address.sendValue(payable(msg.sender), msg.value - 0.001 ether);
        Deposit storage whole = deposits[id];
        require(whole.holder == msg.sender && !whole.taken, "not open");
        whole.amount -= part;
        deposits[++count] = Deposit(msg.sender, part, false);
    }

    function take(uint256 id) external {
        Deposit storage whole = deposits[id];
        require(whole.holder == msg.sender && !whole.taken, "not open");
        whole.taken = true;
        Address.sendValue(payable(msg.sender), whole.amount);
    }
}

contract OverpaidLoans {
    uint256 public lent;
    uint256 public shares;
    mapping(address => uint256) public debt;
    mapping(address => uint256) public sharesOf;
    bool private inside;

    modifier once() {
        require(!inside, "inside");
        inside = true;
        _;
        inside = false;
    }

    function rate() public view returns (uint256) {
        return (address(this).balance + lent) * 1e18 / shares;
    }

    function repay(address borrower) external payable once { // want reentrancy
        uint256 owed = debt[borrower];
        uint256 used = msg.value > owed ? owed : msg.value;
        if (msg.value > used) Address.sendValue(payable(msg.sender), msg.value - used);
        debt[borrower] = owed - used;
        lent -= used;
    }
}
