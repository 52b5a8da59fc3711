// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IReceipts {
    function ownerOf(uint256 id) external view returns (address);

    function burn(uint256 id) external;

    function transferFrom(address from, address to, uint256 id) external;

    function isSpent(uint256 id) external view returns (bool);

    function spend(uint256 id) external;
}

contract Redemptions {
    IReceipts private immutable receipts;
    mapping(uint256 => uint256) private worth;

    constructor(IReceipts collection) payable {
        receipts = collection;
    }

    function redeemAndKeep(uint256 id) external {
        require(receipts.ownerOf(id) == msg.sender);
        pay(msg.sender, worth[id]); // want reentrancy
        delete worth[id];
    }

    function redeemBurningFirst(uint256 id) external {
        require(receipts.ownerOf(id) == msg.sender);
        receipts.burn(id);
        pay(msg.sender, worth[id]);
        delete worth[id];
    }

    function redeemHandingIn(uint256 id) external {
        receipts.transferFrom(msg.sender, address(this), id);
        pay(msg.sender, worth[id]);
        delete worth[id];
    }

    function redeemSpendingFirst(uint256 id) external {
        require(receipts.ownerOf(id) == msg.sender && !receipts.isSpent(id));
        receipts.spend(id);
        pay(msg.sender, worth[id]);
        delete worth[id];
    }

    function pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}
