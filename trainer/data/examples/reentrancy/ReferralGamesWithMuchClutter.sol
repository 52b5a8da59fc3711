// SPDX-License-Identifier: MIT
pragma solidity ^0.8.7;

import "@openzeppelin/contracts-upgradeable/access/OwnableUpgradeable.sol";
import "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import "@openzeppelin/contracts/token/ERC1155/IERC1155.sol";
import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "@uniswap/lib/contracts/libraries/TransferHelper.sol";

contract HeroMarket is OwnableUpgradeable {
    using EnumerableSet for EnumerableSet.UintSet;

    struct Plan {
        uint256 amount;
        uint256 since;
        uint256 paid;
    }

    mapping(address => mapping(address => uint256)) public commission;
    mapping(address => Plan[]) public plans;
    mapping(address => uint256) public nonces;
    mapping(bytes32 => bool) public spent;
    mapping(address => EnumerableSet.UintSet) private cards;
    mapping(address => uint256) public lastSpin;
    address public signer;
    IERC1155 public deck;

    function join(address referrer, uint256 card) external payable {
        commission[referrer][address(0)] += msg.value / 10;
        plans[msg.sender].push(Plan(msg.value, block.timestamp, 0));
        cards[msg.sender].add(card);
    }

    function _send(address currency, address to, uint256 amount) private {
        if (currency == address(0)) TransferHelper.safeTransferETH(to, amount);
        else TransferHelper.safeTransfer(currency, to, amount);
    }

    function takeCommission(address currency) external { // want reentrancy
        uint256 amount = commission[msg.sender][currency];
        require(amount != 0, "nothing");
        _send(currency, msg.sender, amount);
        delete commission[msg.sender][currency];
    }

    function interestOf(address user) public view returns (uint256 total) {
        for (uint256 i = 0; i < plans[user].length; i++) {
            Plan memory plan = plans[user][i];
            total += plan.amount * (block.timestamp - plan.since) / 100 days;
        }
    }

    function takeInterest() external { // want reentrancy
        _send(address(0), msg.sender, interestOf(msg.sender));
        for (uint256 i = 0; i < plans[msg.sender].length; i++) {
            plans[msg.sender][i].since = block.timestamp;
        }
    }

    function takePrize(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want reentrancy
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), msg.sender, amount, nonces[msg.sender]));
        require(ecrecover(digest, v, r, s) == signer, "signature");
        _send(address(0), msg.sender, amount);
        nonces[msg.sender]++;
    }

    function takeVoucher(address to, uint256 amount, uint256 salt, uint8 v, bytes32 r, bytes32 s) external { // want reentrancy
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), to, amount, salt));
        require(!spent[digest] && ecrecover(digest, v, r, s) == signer, "voucher");
        deck.safeTransferFrom(address(this), to, 1, amount, "");
        spent[digest] = true;
    }

    function takeCard(uint256 card) external { // want reentrancy
        require(cards[msg.sender].contains(card), "not yours");
        deck.safeTransferFrom(address(this), msg.sender, card, 1, "");
        cards[msg.sender].remove(card);
    }

    function spin() external { // want reentrancy
        require(block.timestamp - lastSpin[msg.sender] >= 1 days, "wait");
        deck.safeTransferFrom(address(this), msg.sender, 7, 1, "");
        lastSpin[msg.sender] = block.timestamp;
    }

    function leave(uint256 index) external { // want reentrancy
        Plan[] storage mine = plans[msg.sender];
        _send(address(0), msg.sender, mine[index].amount);
        mine[index] = mine[mine.length - 1];
        mine.pop();
    }
}
