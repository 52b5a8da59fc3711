// SPDX-License-Identifier: MIT
// Loops in which one payment of ether counts for every turn.
pragma solidity ^0.8.20;

contract Shop {
    uint256 public price;
    address public owner = msg.sender;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => address payable) public sellerOf;
    mapping(address => uint256) public credit;

    function cashOut(uint256 amount) external {
        credit[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function _buy(uint256 id) private { // want double-credit
        require(msg.value >= price);
        ownerOf[id] = msg.sender;
    }

    function buyMany(uint256[] calldata ids) external payable {
        for (uint256 i; i < ids.length; i++) {
            _buy(ids[i]);
        }
    }

    function creditEach(address[] calldata to) external payable { // want double-credit
        for (uint256 i; i < to.length; i++) {
            credit[to[i]] += msg.value;
        }
    }

    function payEach(uint256[] calldata ids) external payable { // want double-credit
        for (uint256 i; i < ids.length; i++) {
            sellerOf[ids[i]].transfer(msg.value);
            ownerOf[ids[i]] = msg.sender;
        }
    }

    function exerciseEach(uint256[] calldata amounts) external payable { // want double-credit
        for (uint256 i; i < amounts.length; i++) {
            require(msg.value == amounts[i]);
            credit[msg.sender] += amounts[i];
        }
    }

    function split(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) {
            credit[to[i]] += msg.value / to.length;
        }
    }

    function splitByWeight(address[] calldata to, uint256[] calldata weights) external payable {
        uint256 sum;
        for (uint256 i; i < to.length; i++) {
            sum += weights[i];
            credit[to[i]] += msg.value * weights[i] / 100;
        }
        require(sum == 100);
    }

    function buyForTotal(uint256[] calldata ids) external payable {
        require(msg.value == price * ids.length);
        for (uint256 i; i < ids.length; i++) {
            ownerOf[ids[i]] = msg.sender;
        }
    }

    function buyAndSum(uint256[] calldata ids) external payable {
        uint256 total;
        for (uint256 i; i < ids.length; i++) {
            require(msg.value >= price);
            total += price;
            ownerOf[ids[i]] = msg.sender;
        }
        require(total <= msg.value);
    }

    function buyWithRest(uint256[] calldata ids) external payable {
        uint256 left = msg.value;
        for (uint256 i; i < ids.length; i++) {
            require(left >= price);
            left -= price;
            ownerOf[ids[i]] = msg.sender;
        }
    }

    function creditAsOwner(address[] calldata to) external payable {
        require(msg.sender == owner);
        for (uint256 i; i < to.length; i++) {
            credit[to[i]] += msg.value;
        }
    }

    function creditFirstMatch(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) {
            if (credit[to[i]] == 0) {
                credit[to[i]] += msg.value;
                return;
            }
        }
    }
}

contract FirstHopPays {
    function route(address[] calldata pools, uint256 amount) external payable {
        for (uint256 i; i < pools.length; i++) {
            if (i == 0) require(msg.value == amount);
            (bool ok,) = pools[i].call{value: i == 0 ? amount : 0}("");
            require(ok);
        }
    }
}
