// SPDX-License-Identifier: MIT
// Accrual, locks and deadlines, where a shift of seconds gains nobody anything, as Solidity 0.4 has them.
pragma solidity ^0.4.24;

contract Campaign {
    address public founder = msg.sender;
    uint public deadline;
    uint public lastGift;
    address public lastGiver;
    mapping(address => uint) public given;
    event Gift(address who, uint at);

    constructor(uint end) public {
        require(end > now);
        deadline = end;
    }

    function give() public payable {
        if (now > deadline) throw;
        given[msg.sender] += msg.value;
        emit Gift(msg.sender, now);
    }

    function top() public payable {
        require(msg.value >= 1 ether);
        lastGiver = msg.sender;
        lastGift = now;
    }

    function crown() public {
        if (now - lastGift > 1 hours) {
            lastGiver.transfer(1 ether);
            lastGiver = founder;
        }
    }

    function collect() public {
        assert(now >= deadline);
        founder.transfer(address(this).balance);
    }

    function bonus() public constant returns (uint) {
        if (now + 7 days < deadline) return 20;
        return 0;
    }

    function ended() public constant returns (bool) {
        return now > deadline;
    }

    function back() public {
        if (now <= deadline) {
            uint amount = given[msg.sender];
            given[msg.sender] = 0;
            msg.sender.transfer(amount);
        } else {
            revert();
        }
    }
}
