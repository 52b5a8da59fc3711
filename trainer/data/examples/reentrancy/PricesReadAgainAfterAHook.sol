// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface ISeller {
    function onSale(uint256 id) external;
}

contract Stalls {
    mapping(uint256 => address) private sellerOf;
    mapping(uint256 => uint256) private priceOf;

    function list(uint256 id, uint256 price) external {
        require(sellerOf[id] == address(0) || sellerOf[id] == msg.sender);
        sellerOf[id] = msg.sender;
        priceOf[id] = price;
    }

    function buy(uint256 id) external payable {
        require(msg.value >= priceOf[id]);
        ISeller(sellerOf[id]).onSale(id); // want reentrancy
        payable(sellerOf[id]).transfer(priceOf[id]);
    }

    function buyAtTheCheckedPrice(uint256 id) external payable {
        uint256 price = priceOf[id];
        require(msg.value >= price);
        ISeller(sellerOf[id]).onSale(id);
        payable(sellerOf[id]).transfer(price);
    }
}

contract SyncedPool {
    mapping(address => uint256) private shares;
    uint256 private supply;
    uint256 private reserve;
    bool private busy;

    modifier locked() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function sharePrice() external view returns (uint256) {
        return (reserve * 1e18) / supply;
    }

    function exit(uint256 amount) external locked {
        uint256 out = (amount * reserve) / supply;
        shares[msg.sender] -= amount;
        supply -= amount;
        pay(msg.sender, out); // want reentrancy
        reserve = address(this).balance;
    }

    function exitInOrder(uint256 amount) external locked {
        uint256 out = (amount * reserve) / supply;
        shares[msg.sender] -= amount;
        supply -= amount;
        reserve = address(this).balance - out;
        pay(msg.sender, out);
    }

    function pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}
