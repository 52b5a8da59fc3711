// SPDX-License-Identifier: MIT
// A second call of a payable batch finds no ether if the first has paid the whole price to others.
pragma solidity ^0.8.24;

abstract contract Batch {
    function multicall(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }
}

contract Shop is Batch {
    address payable treasury;
    mapping(uint256 => uint256) prices;
    mapping(uint256 => address payable) sellers;
    mapping(uint256 => address) owners;

    function buy(uint256 id) external payable {
        uint256 price = prices[id];
        require(msg.value >= price);
        owners[id] = msg.sender;
        (bool ok, ) = sellers[id].call{value: price}("");
        require(ok);
    }

    function buyLessFee(uint256 id) external payable {
        uint256 price = prices[id];
        require(msg.value == price);
        owners[id] = msg.sender;
        uint256 fee = price / 50;
        treasury.transfer(fee);
        sellers[id].transfer(price - fee);
    }
}

contract ShopThatKeepsMost {
    address payable referrer;
    address payable treasury;
    uint256 price;
    mapping(uint256 => address) owners;

    function multicall(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]); // want delegatecall
            require(ok);
        }
    }

    function buy(uint256 id) external payable {
        require(msg.value == price && owners[id] == address(0));
        owners[id] = msg.sender;
        referrer.transfer(price / 50);
    }

    function collect() external { treasury.transfer(address(this).balance); }
}

contract Aggregator is Batch {
    struct Step { address target; uint256 value; }

    function payEach(Step[] calldata steps) external payable {
        uint256 total;
        for (uint256 i; i < steps.length; i++) {
            total += steps[i].value;
            (bool ok, ) = steps[i].target.call{value: steps[i].value}("");
            require(ok);
        }
        require(msg.value == total);
    }
}
