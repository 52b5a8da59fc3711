// SPDX-License-Identifier: MIT
// Accrual, locks and deadlines, where a shift of seconds gains nobody anything.
pragma solidity ^0.8.24;

contract Emissions {
    uint256 private last;
    uint256 public index;
    uint256 public rate = 1e15;
    uint256 public end;
    address immutable admin = msg.sender;

    function accrue() public {
        uint256 t = block.timestamp;
        index += (t - last) * rate;
        last = t;
    }

    function extend(uint256 span) external {
        require(msg.sender == admin);
        end = block.timestamp + span;
    }

    function setEnd(uint256 at) external {
        require(msg.sender == admin && at > block.timestamp);
        end = at;
    }

    function applicable() external view returns (uint256) {
        return block.timestamp < end ? block.timestamp : end;
    }
}

contract Savings {
    struct Account {
        uint256 principal;
        uint64 since;
    }
    mapping(address => Account) private accounts;
    mapping(address => uint256) private seen;
    event Closed(address who, uint256 at);

    function open() external payable {
        require(accounts[msg.sender].principal == 0);
        accounts[msg.sender] = Account(msg.value, uint64(block.timestamp));
    }

    function close() external {
        Account memory a = accounts[msg.sender];
        delete accounts[msg.sender];
        uint256 amount = a.principal;
        if (block.timestamp - a.since > 365 days) amount += amount / 20;
        payable(msg.sender).transfer(amount);
    }

    function abandon() external {
        uint256 amount = accounts[msg.sender].principal;
        delete accounts[msg.sender];
        emit Closed(msg.sender, block.timestamp);
        payable(msg.sender).transfer(amount);
    }

    function ping() external {
        seen[msg.sender] = block.timestamp;
    }

    function mature() external {
        Account memory a = accounts[msg.sender];
        require(block.timestamp >= a.since + 730 days);
        delete accounts[msg.sender];
        payable(msg.sender).transfer(a.principal);
    }
}

contract Offering {
    uint256 public immutable opens;
    uint256 public immutable closes;
    address payable public immutable seller;
    mapping(address => uint256) public paid;
    mapping(address => uint256) public units;
    error Late(uint256 at);
    event Bought(address who, uint256 at);

    constructor(uint256 a, uint256 b) {
        opens = a;
        closes = b;
        seller = payable(msg.sender);
    }

    modifier during() {
        require(block.timestamp >= opens && block.timestamp < closes, "closed");
        _;
    }

    modifier before(uint256 deadline) {
        if (block.timestamp > deadline) revert Late(block.timestamp);
        _;
    }

    function buy() external payable during {
        paid[msg.sender] += msg.value;
    }

    function bid(uint256 deadline) external payable before(deadline) {
        paid[msg.sender] += msg.value;
    }

    function join() external payable {
        paid[msg.sender] += msg.value;
        emit Bought(msg.sender, block.timestamp);
    }

    function early() external payable {
        if (block.timestamp < opens + 1 hours) {
            seller.transfer(msg.value / 2);
            payable(msg.sender).transfer(msg.value / 2);
        } else {
            seller.transfer(msg.value);
        }
        units[msg.sender] += msg.value;
    }

    function refund() external {
        require(block.timestamp >= closes);
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function settle() external {
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        address payable to = block.timestamp > closes ? seller : payable(msg.sender);
        to.transfer(amount);
    }

    function finish() external {
        if (!_over()) revert();
        seller.transfer(address(this).balance);
    }

    function flush() external {
        if (_over()) {
            seller.transfer(address(this).balance);
        }
    }

    function poke() external {
        if (block.timestamp <= closes) return;
        seller.transfer(address(this).balance);
    }

    function isOver() external view returns (bool) {
        if (_over()) return true;
        return false;
    }

    function stage() external view returns (uint8) {
        uint256 t = block.timestamp;
        if (t < opens) return 0;
        return t < closes ? 1 : 2;
    }

    function amend(uint256 deadline) external {
        uint256 t = block.timestamp;
        require(deadline > t && deadline - t <= 30 days);
        units[msg.sender] = 0;
    }

    function fast(uint256 deadline) external payable {
        assembly {
            if gt(timestamp(), deadline) {
                revert(0, 0)
            }
        }
        paid[msg.sender] += msg.value;
    }

    function price() external view returns (uint256 p) {
        uint256 end = closes;
        assembly {
            p := 100
            if lt(timestamp(), end) {
                p := 80
            }
        }
    }

    function quote(uint256 amount) external view returns (uint256) {
        require(block.timestamp < closes);
        return amount * 3;
    }

    function _over() private view returns (bool) {
        return block.timestamp >= closes;
    }
}
