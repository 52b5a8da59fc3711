// SPDX-License-Identifier: MIT
// The same in old code, with now.
pragma solidity ^0.4.24;

contract Escrow {
    address public buyer;
    address public seller;
    uint256 public due;
    uint256 public opened;

    function close() public {
        if (now < due) seller.transfer(this.balance); // want timestamp-dependence note
        else buyer.transfer(this.balance);
    }

    function grab() public payable {
        if (now <= opened + 2 minutes && msg.value > 1 ether) msg.sender.transfer(2 * msg.value); // want timestamp-dependence note
    }

    function hit() public {
        if (now == due) msg.sender.transfer(this.balance); // want timestamp-dependence note
    }

    function refund() public {
        if (now > due + 7 days) buyer.transfer(this.balance);
    }

    function isOpen() public view returns (bool) {
        return now < due;
    }
}
